import asyncio

import pytest

import beeuni


@pytest.fixture
def read_share(flavour):
    if flavour == "sync":
        return beeuni.get_public_session_share_messages
    return lambda *args, **options: asyncio.run(beeuni.async_get_public_session_share_messages(*args, **options))
