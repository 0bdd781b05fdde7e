"""`beeuni sessions`."""

import json as jsonlib
from itertools import islice
from typing import Annotated, Any, TypeAlias

from cyclopts import Parameter, validators

from beeuni import models

from ._exits import CommandError, Exit
from ._options import AgentName, Json, Model, ProjectId, SessionId, open_project, open_session
from ._terminal import is_interactive, note, one_line, read_line, write, write_json, write_table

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
    label: list[str] | None = None,
    limit: Annotated[int | None, Parameter(validator=validators.Number(gt=0))] = None,
    project: ProjectId = None,
    json: Json = False,
) -> None:
    """List the project's sessions.

    Args:
        label: Only those with this label. Repeat it to require several.
        limit: At most this many. Default is all.
    """
    with open_project(project) as handle:
        infos = list(islice(handle.sessions.list(labels=label), limit))
    if json:
        write_json([info.to_dict() for info in infos])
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


def stop(session: SessionId, /, *, project: ProjectId = None) -> None:
    """Stop a session's sandbox, which ends its turn. The session and its files stay."""
    with open_session(project, session) as handle:
        handle.stop()
    note(f"Stopped {session}.")


def delete(session: SessionId, /, *, yes: bool = False, project: ProjectId = None) -> None:
    """Delete a session and its sandbox, for good.

    Args:
        yes: Do not ask first.
    """
    if not (yes or is_interactive()):
        raise CommandError("deleting cannot be undone, and there is no terminal to ask on; pass --yes")
    with open_session(project, session) as handle:
        if not yes:
            reply = read_line(f"Delete {one_line(handle.get().name or session)} and its sandbox for good? [y/N]")
            if (reply or "").lower() not in ("y", "yes"):
                raise CommandError("nothing was deleted", Exit.FAILED)
        handle.delete()
    note(f"Deleted {session}.")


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
