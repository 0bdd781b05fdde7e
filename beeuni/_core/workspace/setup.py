"""A newer server's workspace starts empty, and is set up in the background. This reads how far that is."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from beeuni_client import models

from ...errors import ApiError
from ..transfer.paths import WORKSPACE

LONGEST_STEP = 1800.0
"""The server ends a step of the set-up after so many seconds."""
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 4.0
LIST_REPOSITORIES = r"""for each in .git */.git; do [ ! -e "$each" ] || printf '%s\0' "$each"; done"""
"""An agent's own clone lands in a folder that is named after the repository."""
ADVICE = (
    "Name the repository under `workspace.repos` in the agent's settings in beeuni.yaml,"
    " or send your own with session.upload_checkout(path)"
)


def starts_empty(health: models.Health) -> bool:
    """Only a server that checks the project out as it boots reports on that."""
    return health.repo_ready is None


def declared_clones(setup: models.WorkspaceSetup | None) -> list[str]:
    """Return the folders that the set-up has cloned into, relative to the workspace."""
    clones = (step for step in _steps(setup) if step.kind == "clone" and step.state == "done")
    return [posixpath.relpath(posixpath.join(WORKSPACE, step.label), WORKSPACE) for step in clones]


def listed_repositories(output: str) -> list[str]:
    return [posixpath.dirname(path) or "." for path in output.split("\0") if path]


def failure(setup: models.WorkspaceSetup | None) -> str | None:
    """Say which step failed. The server then skips the rest."""
    for step in _steps(setup):
        if step.state == "failed":
            cause = step.error or f"exit code {step.exit_code}"
            return f"the workspace's set-up failed at the {step.kind} step {step.label!r}: {cause!r:.500}"
    return None


def patience(setup: models.WorkspaceSetup) -> float:
    return LONGEST_STEP * max(len(_steps(setup)), 1)


def unfinished(waited: float) -> ApiError:
    error = ApiError(f"the workspace was still being set up after {waited:.0f} s", code="RUNTIME_UNAVAILABLE")
    error.retryable = True
    return error


def no_repository(setup: models.WorkspaceSetup | None = None) -> ApiError:
    return ApiError(f"{failure(setup) or 'the workspace holds no git repository'}. {ADVICE}", code="NO_REPOSITORY")


def only_one(folders: Iterable[str], setup: models.WorkspaceSetup | None) -> str:
    """A repository at the top holds whatever is below it. Of several side by side, none is known to be the work."""
    found = sorted(set(folders))
    if not found:
        raise no_repository(setup)
    if "." in found or len(found) == 1:
        return "." if "." in found else found[0]
    message = f"the workspace holds several git repositories ({', '.join(map(repr, found))}), and this call takes one"
    raise ApiError(f"{message}. Run git in each with session.exec(..., cwd=folder)", code="NO_REPOSITORY")


def _steps(setup: models.WorkspaceSetup | None) -> list[models.SetupStep]:
    return (setup.steps or []) if setup else []
