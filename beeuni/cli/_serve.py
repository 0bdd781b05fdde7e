"""`beeuni serve`, and the local server behind it and `beeuni run --local`."""

import errno
import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from cyclopts import Parameter, validators

from ._exits import CommandError, require_extra
from ._terminal import note, write

if TYPE_CHECKING:
    from beeuni.testing import LocalServer

Agent: TypeAlias = Annotated[
    Literal["echo", "opencode"],
    Parameter(help="The local server's agent: echo by default, or your own OpenCode with your model settings."),
]
Repo: TypeAlias = Annotated[Path | None, Parameter(help="A git repository. Each local session works in a clone of it.")]
Port: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]


@contextmanager
def local_server(agent: Agent, repo: Path | None, port: int = 0) -> Iterator["LocalServer"]:
    require_extra("testing", "starlette", "uvicorn")
    from beeuni.testing import LocalServer, OpenCodeAgent, OpenCodeError

    try:
        with LocalServer(OpenCodeAgent() if agent == "opencode" else None, repo=repo, port=port) as server:
            yield server
    except OpenCodeError as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"port {port} is in use; choose another with --port") from error
        raise


def serve(*, agent: Agent = "echo", repo: Repo = None, port: Port = 0) -> None:
    """Run the local server until Ctrl-C, and print the settings to export.

    Args:
        port: The port on 127.0.0.1. Default is a free one.
    """
    with local_server(agent, repo, port) as server, suppress(KeyboardInterrupt):
        settings = {"API_URL": server.base_url, "API_KEY": server.api_key, "PROJECT_ID": server.project_id}
        write("".join(f"export BEEUNI_{name}={shlex.quote(value)}\n" for name, value in settings.items()))
        if agent == "opencode":
            note("This is no sandbox: OpenCode works as you, and asks before shell, web and outside-folder access.")
        note(f"Serving the {agent} agent. Paste the lines above into another shell; Ctrl-C stops it.")
        while True:
            time.sleep(1)
