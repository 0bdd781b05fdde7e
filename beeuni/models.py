"""The models that are generated from `openapi.yaml`. Each loads on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from beeuni_client.models import *  # noqa: F403
else:
    from beeuni_client import models as _generated
    from beeuni_client.models import __all__, __dir__  # noqa: F401

    def __getattr__(name):
        globals()[name] = value = _generated.__getattr__(name)  # kept, since a `match` asks for each event
        return value
