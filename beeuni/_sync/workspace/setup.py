# Generated from beeuni/_async/workspace/setup.py by `make generate`. Do not edit.
"""Waits until a sandbox's workspace is set up, and finds its repository."""

from __future__ import annotations

from functools import partial

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.turn.harness import harness_of
from ..._core.workspace import job, setup
from ...types import Runtime
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef


def wait_for_setup(http: Transport, sandbox: SandboxRef) -> models.Health | None:
    """Wake the sandbox, and return once nothing is being cloned or installed. None if nothing can be."""
    with http.operation() as quiet:
        runtime, memory = sandbox.ready(quiet), sandbox.memory(http)
        if not harness_of(runtime).may_be_newer:
            return None
        if health := memory.health_after_setup(runtime):
            return health
        health = _poll_until_set_up(quiet, sandbox)
    memory.on_set_up(runtime, health)
    if problem := setup.failure(health.workspace_setup):
        retry.log.warning("%s", problem)
    return health


def find_repository(http: Transport, sandbox: SandboxRef) -> str:
    """Wait for the set-up, and return the repository's folder, relative to the workspace.

    Raises `ApiError` with code `NO_REPOSITORY`. An older server's is always `"."`, and is not looked at.
    """
    health = wait_for_setup(http, sandbox)
    return setup.only_one(find_repositories(http, sandbox), health.workspace_setup if health else None)


def find_repositories(http: Transport, sandbox: SandboxRef) -> list[str]:
    """Like `find_repository`, for a caller that can do with none or with several."""
    health = wait_for_setup(http, sandbox)
    if health is None or not setup.starts_empty(health):
        return ["."]
    return setup.declared_clones(health.workspace_setup) or _list_repositories(http, sandbox)


def _poll_until_set_up(http: Transport, sandbox: SandboxRef) -> models.Health:
    read_health = partial(sandbox.call, http, lambda runtime: api.get_health(runtime.sandbox_id))
    began_at, pause = http.clock.now(), setup.FIRST_PAUSE
    while True:
        health = http.retry(read_health, retry.Backoff(http.clock, job.PATIENCE))
        progress, waited = health.workspace_setup, http.clock.now() - began_at
        if progress is None or progress.state != "running":
            return health
        if waited > setup.patience(progress):
            raise setup.unfinished(waited)
        http.pause(pause)
        pause = min(pause * 2, setup.LONGEST_PAUSE)


def _list_repositories(http: Transport, sandbox: SandboxRef) -> list[str]:
    def ask(runtime: Runtime) -> models.ExecReply:
        body = models.ExecRequest(args=models.ExecArguments(command=setup.LIST_REPOSITORIES))
        return http.send(api.exec_command(runtime.sandbox_id, body=body))

    reply = http.retry(lambda: sandbox.use(http, ask), retry.for_request("GET"))  # the command only reads
    return setup.listed_repositories(reply.value.stdout if reply.value else "")
