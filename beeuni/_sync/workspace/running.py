# Generated from beeuni/_async/workspace/running.py by `make generate`. Do not edit.
"""Finds out whether any client's command runs in a sandbox that is about to be stopped."""

from __future__ import annotations

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.workspace import job_scripts
from ...errors import ApiError
from ...types import Runtime
from ..http.transport import Transport


def runs_a_command(http: Transport, runtime: Runtime) -> bool:
    """The sandbox is asked, since no server keeps a list. If it cannot say, none is taken to run: it is billed."""
    request = models.ExecRequest(args=models.ExecArguments(command=job_scripts.FIND_RUNNING))
    try:
        reply = http.send(api.exec_command(runtime.sandbox_id, body=request))
    except ApiError as error:
        if retry.is_transient(error) and not (retry.missed_runtime(error) or retry.is_damaged(error)):
            raise
        return False
    return reply.value is not None and job_scripts.IS_RUNNING in reply.value.stdout
