"""Options that several commands take, and the client that they lead to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from beeuni import Beeuni, Project, Session

from ._exits import CommandError

ProjectId: TypeAlias = Annotated[str | None, Parameter(env_var="BEEUNI_PROJECT_ID", help="The project's id.")]
SessionId: TypeAlias = Annotated[str, Parameter(help="The session's id.")]
Model: TypeAlias = Annotated[str | None, Parameter(help="The model, as provider/model.")]
Json: TypeAlias = Annotated[bool, Parameter(help="Print JSON, for programs.")]


def connect() -> Beeuni:
    """The key comes from the environment alone, as other users of a machine can read a command line."""
    if not os.environ.get("BEEUNI_API_URL", "").strip():
        raise CommandError("no API URL: set BEEUNI_API_URL, or try `beeuni run --local` or `beeuni serve`")
    if not any(os.environ.get(name, "").strip() for name in ("BEEUNI_API_KEY", "BEEUNI_TOKEN")):
        raise CommandError("no API key: set BEEUNI_API_KEY")
    return Beeuni()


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
        yield client.session(required(project), session)
