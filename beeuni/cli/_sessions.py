"""`beeuni sessions`."""

import json as jsonlib
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Annotated, Any, TypeAlias

from cyclopts import Parameter

from beeuni import models

from ._exits import CommandError
from ._options import AgentName, Json, Limit, Model, ProjectId, SessionId, Yes, open_project, open_session
from ._terminal import confirm, note, require_a_person, write, write_json, write_table

BILLED: "tuple[models.SessionStatus, ...]" = ("queued", "branching", "provisioning", "running")
Name: TypeAlias = Annotated[str | None, Parameter(help="A display name.")]
Meta: TypeAlias = Annotated[
    list[str] | None, Parameter(help="Metadata, as key=text or key:=JSON. Prefix your keys, as in app_id. Repeatable.")
]


def new(
    *,
    name: Name = None,
    label: list[str] | None = None,
    meta: Meta = None,
    model: Model = None,
    agent_name: AgentName = None,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """Create a session, and print its id. It is billed until it stops.

    Args:
        label: A label. Repeatable.
    """
    with open_project(project) as handle:
        metadata = _metadata(meta) or None
        info = handle.sessions.create(name=name, labels=label, metadata=metadata, model=model, agent=agent_name).info
    write_json(info.to_dict()) if json else write(f"{info.session_id}\n")


def list_(
    *,
    running: bool = False,
    label: list[str] | None = None,
    search: str | None = None,
    limit: Limit = None,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """List the project's sessions, most recently active first.

    Args:
        running: Only those that are billed, as their sandbox runs or boots. AGE is the time since each was created.
        label: Only those with this label. Repeat it to require several.
        search: Only those with this text in their name, labels, agent or owner.
    """
    with open_project(project) as handle:
        found = handle.sessions.list(labels=label, search=search, status=BILLED if running else None)
        infos = list(islice(found, limit))
    if json:
        write_json([info.to_dict() for info in infos])
    elif running:
        write_table(["ID", "STATUS", "AGE", "NAME", "LABELS"], map(running_row, infos), unwrapped=3)
    else:
        columns = ["ID", "STATUS", "UPDATED", "NAME", "LABELS"]
        rows = ([fields[column.title()] for column in columns] for fields in map(_fields, infos))
        write_table(columns, rows, unwrapped=3)


def show(session: SessionId, /, *, project: ProjectId = None, json: Json = False) -> None:
    """Show a session, without starting it."""
    with open_session(project, session) as handle:
        _show(handle.get(), json)


def update(
    session: SessionId,
    /,
    *,
    name: Name = None,
    label: list[str] | None = None,
    clear_labels: bool = False,
    meta: Meta = None,
    unset_meta: list[str] | None = None,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """Change a session's name, labels or metadata.

    Args:
        label: A label. Repeatable; together they replace the whole list.
        clear_labels: Remove all labels.
        unset_meta: Remove this key from the metadata. Repeatable.
    """
    given = {
        "name": name,
        "labels": label or ([] if clear_labels else None),
        "metadata": dict.fromkeys(unset_meta or ()) | _metadata(meta) or None,
    }
    changes: dict[str, Any] = {field: value for field, value in given.items() if value is not None}
    if not changes:
        raise CommandError("nothing to change; see `beeuni sessions update --help`")
    with open_session(project, session) as handle:
        _show(handle.update(**changes), json)


def delete(session: SessionId, /, *, yes: Yes = False, project: ProjectId = None) -> None:
    """Delete a session and its sandbox, for good."""
    if not yes:
        require_a_person("deleting cannot be undone")
    with open_session(project, session) as handle:
        if not yes:
            name = handle.get().name or handle.session_id
            confirm(f"Delete {name} and its sandbox for good?", "nothing was deleted")
        handle.delete()
    note(f"Deleted {handle.session_id}.")


def running_row(info: "models.SessionInfo") -> list[str]:
    age = _duration(datetime.now(UTC) - info.created_at.astimezone()) if info.created_at else ""
    return [info.session_id, info.status, age, info.name or "", ", ".join(info.labels or ())]


def _duration(time: timedelta) -> str:
    minutes = max(time // timedelta(minutes=1), 0)  # the server's clock may be ahead
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return f"{days}d{hours}h"
    return f"{hours}h{minutes}m" if hours else f"{minutes}m"


def _metadata(pairs: list[str] | None) -> dict[str, Any]:
    metadata = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not (equals and key.removesuffix(":")):
            raise CommandError(f"--meta takes key=text or key:=JSON, not {pair!r}")
        try:
            metadata[key.removesuffix(":")] = jsonlib.loads(value) if key.endswith(":") else value
        except (ValueError, RecursionError):
            raise CommandError(f"--meta {key}= takes JSON, not {value!r}; for text, drop the colon") from None
    return metadata


def _fields(info: "models.SessionInfo") -> dict[str, object]:
    return {
        "Id": info.session_id,
        "Name": info.name,
        "Status": info.status,
        "Error": info.error,
        "Labels": ", ".join(info.labels or ()),
        "Branch": info.branch_name,
        "Agent": info.agent_name,
        "Created": info.created_at and f"{info.created_at.astimezone():%Y-%m-%d %H:%M}",
        "Updated": info.updated_at and f"{info.updated_at.astimezone():%Y-%m-%d %H:%M}",
        "Metadata": info.metadata and jsonlib.dumps(info.metadata, ensure_ascii=False),
    }


def _show(info: "models.SessionInfo", json: bool) -> None:
    if json:
        write_json(info.to_dict())
    else:
        write_table(["", ""], [(name, value) for name, value in _fields(info).items() if value])
