# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

SecretIdsByProvider: TypeAlias = dict[str, list[str]]
