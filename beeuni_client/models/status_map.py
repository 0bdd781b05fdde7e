# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.status import Status

StatusMap: TypeAlias = dict[str, Status]
