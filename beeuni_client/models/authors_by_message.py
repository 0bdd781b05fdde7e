# Generated from openapi.yaml by `make generate`. Do not edit.
from __future__ import annotations

from typing import TypeAlias

from ..models.author import Author

AuthorsByMessage: TypeAlias = dict[str, Author]
