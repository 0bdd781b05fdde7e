# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.compute_charge import ComputeCharge
from ..models.llm_charge import LlmCharge
from ..models.unknown_charge import UnknownCharge

LedgerEntry: TypeAlias = LlmCharge | ComputeCharge | UnknownCharge
