# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.connector_binding import ConnectorBinding

ConnectorBindings: TypeAlias = dict[str, ConnectorBinding]
