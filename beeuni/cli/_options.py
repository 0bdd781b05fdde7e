"""Options that several commands take, and the client that they lead to."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter, validators

from beeuni import ApiError, Beeuni, Project, Session

from ._exits import CommandError
from ._lookup import full_id
from ._terminal import one_line

NAME_LENGTH = 60

ProjectId: TypeAlias = Annotated[str | None, Parameter(env_var="BEEUNI_PROJECT_ID", help="The project's id.")]
SessionId: TypeAlias = Annotated[str, Parameter(help="The session's id, or the start of it.")]
Model: TypeAlias = Annotated[str | None, Parameter(help="The model, as provider/model.")]
AgentName: TypeAlias = Annotated[str | None, Parameter(help="Which of the project's agents runs, such as plan.")]
Variant: TypeAlias = Annotated[str | None, Parameter(help="The model's variant, such as high for more reasoning.")]
Base: TypeAlias = Annotated[
    str | None, Parameter(help="The git ref that a new session branches from. Default is the project's default branch.")
]
SessionName: TypeAlias = Annotated[
    str | None, Parameter(help="The session's name. A new one is named from its first prompt by default.")
]
Limit: TypeAlias = Annotated[
    int | None, Parameter(validator=validators.Number(gt=0), help="At most this many. Default is all.")
]
Yes: TypeAlias = Annotated[bool, Parameter(help="Do not ask first.")]
Keep: TypeAlias = Annotated[bool, Parameter(help="Leave the sandbox running, if this had to start it.")]
Positive: TypeAlias = Annotated[float | None, Parameter(validator=validators.Number(gt=0))]
MaxCost: TypeAlias = Annotated[
    Positive,
    Parameter(help="Abort a turn after the step that takes its cost past this, or if the command ends before it."),
]
Json: TypeAlias = Annotated[bool, Parameter(help="Print JSON, for programs.")]


def connect(on_error: Callable[[ApiError], object] | None = None) -> Beeuni:
    """The key comes from the environment alone, as other users of a machine can read a command line."""
    if not os.environ.get("BEEUNI_API_URL", "").strip():
        raise CommandError("no API URL: set BEEUNI_API_URL, or try `beeuni run --local` or `beeuni serve`")
    if not any(os.environ.get(name, "").strip() for name in ("BEEUNI_API_KEY", "BEEUNI_TOKEN")):
        raise CommandError("no API key: set BEEUNI_API_KEY")
    return Beeuni(on_error=on_error)


def required(project: str | None) -> str:
    if not (project and project.strip()):
        raise CommandError("no project: pass --project or set BEEUNI_PROJECT_ID; `beeuni doctor` lists yours")
    return project.strip()


@contextmanager
def open_project(project: str | None) -> Iterator[Project]:
    with connect() as client:
        yield client.project(required(project))


@contextmanager
def open_session(project: str | None, session: str) -> Iterator[Session]:
    with connect() as client:
        yield find_session(client, required(project), session)


def find_session(client: Beeuni, project_id: str, given: str) -> Session:
    return client.session(project_id, full_id(client.project(project_id), given))


def check_base(base: str | None, *, is_new: bool) -> None:
    if base is not None and not is_new:
        raise CommandError("--base is for a new session; one that exists has its branch already")


def name_from(prompt: str) -> str | None:
    """Return the start of a prompt's first line, as a name for its session."""
    line = one_line(prompt.lstrip().partition("\n")[0])
    if len(line) > NAME_LENGTH:
        return line[: NAME_LENGTH - 3].rstrip() + "..."
    return line or None


def state_folder(*names: str) -> Path:
    """Return the folder for what the command remembers. Only the user may read it, as it holds their prompts."""
    top = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "beeuni")
    top.mkdir(0o700, parents=True, exist_ok=True)
    (folder := top.joinpath(*names)).mkdir(exist_ok=True)
    return folder
