# Generated from beeuni/_async/resources/sweep.py by `make generate`. Do not edit.
"""Stops many sessions' sandboxes."""

from __future__ import annotations

from collections.abc import Iterable

from ...errors import ApiError, NotFoundError
from ..http.transport import Transport
from ..sandbox.owner import SandboxRef
from .parallel import Parallel
from .stopping import may_be_running, stop_for_good

AT_ONCE = 16


def stop_each(http: Transport, project_id: str, session_ids: Iterable[str], unless_busy: bool) -> list[str]:
    """Return the ids of those that were stopped. The first failure is raised once all have been tried."""
    results: dict[str, bool | ApiError] = dict.fromkeys(session_ids, False)

    def stop_one(http: Transport, session_id: str) -> None:
        sandbox = SandboxRef((project_id, session_id), created_at=None)
        try:
            results[session_id] = stop_for_good(http.within(), sandbox, unless_busy=unless_busy)
        except NotFoundError:
            return  # it was deleted meanwhile
        except ApiError as error:
            results[session_id] = error

    Parallel(http, stop_one, results, AT_ONCE).run(lambda _: None)
    failures = {session_id: result for session_id, result in results.items() if isinstance(result, ApiError)}
    if failures:
        first = next(iter(failures.values()))
        for session_id, failure in failures.items():
            first.add_note(may_be_running(session_id, failure))
        raise first
    return [session_id for session_id, is_stopped in results.items() if is_stopped]
