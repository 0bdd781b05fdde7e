"""`beeuni change-requests`."""

import re
from itertools import islice
from typing import Annotated, Literal, TypeAlias

from cyclopts import Parameter

from beeuni import Project, models

from ._changes import naming_flags, write_patch
from ._exits import CommandError, Exit
from ._lookup import full_id
from ._options import Json, Limit, ProjectId, SessionId, Yes, open_project, open_session
from ._terminal import confirm, note, one_line, require_a_person, spelled_out, write, write_json, write_table

Number: TypeAlias = Annotated[str, Parameter(help="The change request's number, or its id.")]


def open_(
    session: SessionId,
    /,
    *,
    title: str,
    description: str | None = None,
    base: str | None = None,
    exist_ok: bool = False,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """Propose to merge what `beeuni commit` has pushed, and print the change request's number.

    Args:
        title: A line that names the change.
        description: More about it.
        base: The branch to merge into. Default is the session's base.
        exist_ok: If the session has an open one, print that one's number. It has the new commits too.
    """
    with open_session(project, session) as handle, naming_flags():
        made = handle.create_change_request(title, description=description, base_ref=base, exist_ok=exist_ok)
    write_json(made.to_dict()) if json else write(f"{made.number}\n")


def list_(
    *,
    status: Literal["open", "merged", "closed", "all"] = "open",
    session: str | None = None,
    limit: Limit = None,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """List the project's change requests, newest first.

    Args:
        status: Only those with this status. Default is open.
        session: Only those that this session opened.
    """
    with open_project(project) as handle:
        found = handle.change_requests.list(
            status=None if status == "all" else status, session_id=session and full_id(handle, session)
        )
        records = list(islice(found, limit))
    if json:
        write_json([record.to_dict() for record in records])
    else:
        rows = ((each.number, each.status, each.origin_session_id, each.base_ref, each.title) for each in records)
        write_table(["NUMBER", "STATUS", "SESSION", "INTO", "TITLE"], rows, unwrapped=3)


def diff(number: Number, /, *, stat: bool = False, project: ProjectId = None, json: Json = False) -> None:
    """Print what a change request would change. It starts no sandbox.

    Args:
        stat: Only list the files.
    """
    with open_project(project) as handle:
        changes = handle.change_requests.diff(_find(handle, number).cr_id)
    if json:
        write_json({name: value for name, value in changes.to_dict().items() if not (stat and name == "patch")})
    elif not changes.files:
        note("[diff] no changes")
    elif stat:
        rows = (
            (file.status, f"+{file.additions or 0}", f"-{file.deletions or 0}", spelled_out(file.path))
            for file in changes.files
        )
        write_table([""] * 4, rows, unwrapped=3)
    elif changes.patch is None:
        fix = "--stat lists the files, and `beeuni diff SESSION` has the patch"
        raise CommandError(f"the server finds the patch too large to send; {fix}", Exit.FAILED)
    else:
        write_patch(changes.patch)


def merge(
    number: Number,
    /,
    *,
    message: Annotated[str | None, Parameter(alias="-m")] = None,
    yes: Yes = False,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """Merge a change request into its base branch. It asks first.

    Args:
        message: The merge commit's message.
    """
    if not yes:
        require_a_person("merging changes the base branch")
    with open_project(project) as handle:
        record = _find(handle, number)
        if not yes and record.status == "open":
            confirm(f"Merge #{record.number} ({record.title}) into {record.base_ref}?", "nothing was merged")
        merged = handle.change_requests.merge(record.cr_id, message=message)
    commit = f" as {merged.merge_commit_sha}" if merged.merge_commit_sha else ""
    line = one_line(f"Merged #{merged.number} into {merged.base_ref}{commit}.")
    write_json(merged.to_dict()) if json else write(f"{line}\n")


def close(number: Number, /, *, project: ProjectId = None, json: Json = False) -> None:
    """Close a change request without merging it. Its branch stays."""
    with open_project(project) as handle:
        closed = handle.change_requests.close(_find(handle, number).cr_id)
    write_json(closed.to_dict()) if json else write(f"Closed #{closed.number}.\n")


def _find(project: Project, given: str) -> "models.ChangeRequest":
    """The server cannot look a number up, so this reads the list, which is newest first, as far as that number."""
    digits = re.fullmatch(r"#?([0-9]+)", given.strip())
    if not digits:
        return project.change_requests.get(given)
    number = int(digits[1])
    for record in project.change_requests.list():
        if record.number == number:
            return record
    fix = "see `beeuni change-requests list --status all`"
    raise CommandError(f"the project has no change request #{number}; {fix}", Exit.NOT_FOUND)
