"""Makes a scripted agent take its time."""

import asyncio

from beeuni.testing import Gate


def lasting(seconds):
    """A step that takes this long. Call it within the script, which runs on the server's loop."""
    gate = Gate()
    asyncio.get_running_loop().call_later(seconds, gate.open)
    return gate
