# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.turn_usage import TurnUsage

TurnUsages: TypeAlias = dict[str, TurnUsage]
