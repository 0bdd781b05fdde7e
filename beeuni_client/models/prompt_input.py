# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.agent_input import AgentInput
from ..models.file_input import FileInput
from ..models.text_input import TextInput

PromptInput: TypeAlias = TextInput | FileInput | AgentInput
