"""The models that are generated from `openapi.yaml`. Each loads on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from beeuni_client.models import *  # noqa: F403
else:
    from beeuni_client.models import __all__, __dir__, __getattr__  # noqa: F401
