"""`beeuni serve`, and the local server behind it and `--local`."""

import errno
import posixpath
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from cyclopts import Parameter, validators

from beeuni import ApiError, Beeuni

from ._exits import CommandError, require_extra
from ._options import connect, required
from ._terminal import note, write

if TYPE_CHECKING:
    from beeuni.testing import LocalServer

Agent: TypeAlias = Annotated[
    Literal["echo", "opencode"],
    Parameter(help="The local server's agent: echo by default, or your own OpenCode with your model settings."),
]
Repo: TypeAlias = Annotated[Path | None, Parameter(help="A git repository. Each local session works in a clone of it.")]
AskEdits: TypeAlias = Annotated[bool, Parameter(help="Have the local OpenCode ask before it edits a file.")]
Port: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]
PerMinute: TypeAlias = Annotated[int | None, Parameter(validator=validators.Number(gte=1))]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Local:
    """Whether a command works on the deployment, or on a local server.

    Args:
        local: Use a local server that is started for this call. Needs no account.
    """

    local: bool = False
    agent: Agent = "echo"
    repo: Repo = None
    ask_edits: AskEdits = False

    def check(self, *, outlives_the_call: bool = False) -> None:
        if self.local and outlives_the_call:
            raise CommandError("--local ends its server with this call; to keep or join a session, use `beeuni serve`")
        if not self.local and self != Local():
            raise CommandError("--agent, --repo and --ask-edits set up the local server; add --local")

    @contextmanager
    def connect(
        self, project: str | None, *, for_policy: bool, on_error: Callable[[ApiError], object] | None = None
    ) -> Iterator[tuple[Beeuni, str]]:
        """Yield a client and the project's id. A policy can judge only the edits that are asked for."""
        with ExitStack() as stack:
            if self.local:
                server = stack.enter_context(local_server(self.agent, self.repo, self.ask_edits or for_policy))
                client, project = Beeuni(api_key=server.api_key, base_url=server.base_url), server.project_id
            else:
                client, project = connect(on_error), required(project)
            yield stack.enter_context(client), project


@contextmanager
def local_server(agent: Agent, repo: Path | None, ask_edits: bool, port: int = 0) -> Iterator["LocalServer"]:
    require_extra("testing", "starlette", "uvicorn")
    from beeuni.testing import LocalServer, OpenCodeAgent, OpenCodeError

    try:
        chosen = OpenCodeAgent(ask_edits=ask_edits) if agent == "opencode" else None
        with LocalServer(chosen, repo=repo, port=port) as server:
            if agent == "opencode":
                note("This is no sandbox: OpenCode works as you, and asks before shell, web and outside-folder access.")
            yield server
    except OpenCodeError as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"port {port} is in use; choose another with --port") from error
        raise


def serve(
    *,
    agent: Agent = "echo",
    repo: Repo = None,
    ask_edits: AskEdits = False,
    port: Port = 0,
    rate_limit: PerMinute = None,
    newer: bool = False,
    repo_path: str | None = None,
) -> None:
    """Run the local server until Ctrl-C, and print the settings to export.

    Args:
        port: The port on 127.0.0.1. Default is a free one.
        rate_limit: Take at most this many requests a minute, and refuse the rest with 429. A newer service takes 300.
        newer: Play the newer service: prompts join a running turn, asks park, and workspaces start empty.
        repo_path: Where the newer service clones --repo after a boot: /workspace, or a folder below it.
    """
    if newer and agent == "opencode":
        raise CommandError("the newer service does not run OpenCode; leave out --newer or --agent")
    if repo_path is not None and not (newer and repo):
        raise CommandError("--repo-path says where the newer service clones the repository; add --newer and --repo")
    if repo_path is not None and not f"{posixpath.normpath(repo_path)}/".startswith("/workspace/"):
        raise CommandError(f"--repo-path must be /workspace or a folder below it, not {repo_path!r}")
    with local_server(agent, repo, ask_edits, port) as server, suppress(KeyboardInterrupt):
        server.rate_limit.set(rate_limit)
        server.values.newer_server = newer
        server.values.repo_path = repo_path
        settings = {"API_URL": server.base_url, "API_KEY": server.api_key, "PROJECT_ID": server.project_id}
        write("".join(f"export BEEUNI_{name}={shlex.quote(value)}\n" for name, value in settings.items()))
        if newer and repo and repo_path is None:
            note("Workspaces start empty. To have the repository cloned into them, add --repo-path /workspace.")
        note(f"Serving the {agent} agent. Paste the lines above into another shell; Ctrl-C stops it.")
        while True:
            time.sleep(1)
