# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.agent_part import AgentPart
from ..models.compaction_part import CompactionPart
from ..models.file_part import FilePart
from ..models.patch_part import PatchPart
from ..models.reasoning_part import ReasoningPart
from ..models.retry_part import RetryPart
from ..models.snapshot_part import SnapshotPart
from ..models.step_finish_part import StepFinishPart
from ..models.step_start_part import StepStartPart
from ..models.subtask_part import SubtaskPart
from ..models.text_part import TextPart
from ..models.tool_part import ToolPart
from ..models.unknown_part import UnknownPart

Part: TypeAlias = (
    TextPart
    | ReasoningPart
    | ToolPart
    | FilePart
    | StepStartPart
    | StepFinishPart
    | SnapshotPart
    | PatchPart
    | AgentPart
    | RetryPart
    | CompactionPart
    | SubtaskPart
    | UnknownPart
)
