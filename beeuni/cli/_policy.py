"""The `Policy` behind `--allow-command` and `--allow-edit`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Literal

from beeuni import Policy, models

from ._asks import wish
from ._exits import CommandError
from ._terminal import note

if TYPE_CHECKING:
    from ._allow import Allowed, Handler


class FlagPolicy(Policy):
    """It is a `Policy`, and no function around one, so that a turn which goes past it unasked is aborted."""

    def __init__(self, allowed: Allowed, otherwise: Handler) -> None:
        self._allowed = allowed
        try:
            super().__init__(commands=allowed.allow_command, edit=allowed.allow_edit, otherwise=otherwise)
        except ValueError as error:
            raise CommandError(re.sub(r"^(?:each of )?(command|edit)s?", r"--allow-\1", str(error))) from error

    def __call__(self, ask: models.PermissionAsk) -> Any:
        if self.allows(ask):
            note(f"[allowed] {wish(ask)}")
        return super().__call__(ask)

    def restricts(self, permission: Literal["bash", "edit"]) -> bool:
        return super().restricts(permission) and not self._allowed.names(permission)

    def withheld_permission(self, *call: Any, **options: Any) -> Literal["bash", "edit"] | None:
        permission = super().withheld_permission(*call, **options)
        return None if permission and self._allowed.names(permission) else permission
