"""The turns and sandboxes that the MCP server has started."""

from __future__ import annotations

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from beeuni import Beeuni, BeeuniError, Diff, Session, Turn

from .._allow import Allowed
from .._options import name_from
from .._sandbox import is_off
from .._terminal import note
from . import saved
from .stopper import Stopper
from .watch import Watch


class Delegate:
    def __init__(
        self,
        client: Beeuni,
        project_id: str,
        allowed: Allowed,
        stopper: Stopper,
        *,
        model: str | None,
        agent: str | None,
        max_cost: float | None,
    ) -> None:
        self.project = client.project(project_id)
        self._session = partial(client.session, project_id)
        self._allowed = allowed
        self._choices: dict[str, Any] = {"model": model, "agent": agent}
        self._max_cost = max_cost
        self._watches: dict[str, Watch] = {}
        self._stopper = stopper
        self._woken: set[str] = set()
        """The sessions that a tool found stopped. They are stopped again when its work is done."""
        self._last_diff: tuple[tuple[str, bool], Diff] | None = None
        self._creations = ThreadPoolExecutor()
        self._check("A prompt")

    def new_session(self, prompt: str, **fields: Any) -> Session:
        """Create a session for a prompt, which is checked and not yet sent."""
        self._check(prompt)
        return self._creations.submit(self._create, {"name": name_from(prompt), **fields}).result()

    def session_for(self, session_id: str, prompt: str) -> Session:
        """Like `new_session`, for one that exists."""
        self._check(prompt)
        return self._session_to_wake(session_id)

    def send(self, session: Session, prompt: str, *, has_person: bool) -> Watch:
        watch = Watch(session, uuid.uuid4().hex, has_person=has_person)
        key = None if self._max_cost else watch.turn_id  # which lets a turn outlive this server, and so its budget
        self._follow(watch, session.run_stream(prompt, idempotency_key=key, **self._choices, **self._rules(watch)))
        return watch

    def diff(self, session_id: str, *, uncommitted: bool, is_continued: bool) -> Diff:
        """The later pieces of a patch come from the same diff, so they fit together and need no boot."""
        last = self._last_diff
        if is_continued and last and last[0] == (session_id, uncommitted):
            return last[1]
        session = self._session_to_wake(session_id)
        try:
            diff = session.diff(uncommitted=uncommitted)
        finally:
            self._leave_as_found(session)
        self._last_diff = (session_id, uncommitted), diff
        return diff

    def find(self, turn_id: str, *, has_person: bool) -> Watch:
        """Return a turn's watch. One that an earlier server left, or that lost its connection, is taken up again."""
        watch = self._watches.get(turn_id)
        if watch and not watch.can_be_rejoined:
            return watch
        receipt, is_ours = (watch.receipt, False) if watch and watch.receipt else saved.load(turn_id)
        watch = Watch(self._session(receipt.session_id), turn_id, has_person=has_person)
        watch.receipt = receipt
        if is_ours:
            self._stopper.add(receipt.session_id)
        # Following a turn wakes its sandbox, which a poll should not.
        if not is_off(watch.session):
            self._follow(watch, watch.session.turn(receipt, **self._rules(watch)))
        return watch

    def stop(self, session_id: str) -> None:
        session = self._session(session_id)
        watches = self._watches_of(session)
        for watch in reversed(watches):  # or an abort would let the next prompt start
            with suppress(BeeuniError):  # the stop ends the turn too
                watch.cancel()
        for watch in watches:  # one that still waits for the boot would wake the sandbox again
            watch.wait_until_sent(None)
        session.stop()
        self._on_stopped(session)

    def close(self) -> None:
        """Start no more work, and see that the stopper knows of every session."""
        self._creations.shutdown()
        for watch in list(self._watches.values()):
            if not (watch.receipt or watch.outcome):
                note(f"[session] {watch.session.session_id} was still starting, so its prompt is not sent")
                watch.cancel()

    def _session_to_wake(self, session_id: str) -> Session:
        """Return a session for a call that starts its sandbox, which is then ours to stop."""
        session = self._session(session_id)
        if is_off(session):
            self._woken.add(session.session_id)
            self._stopper.add(session.session_id)
        return session

    def _leave_as_found(self, session: Session, ended: Watch | None = None) -> None:
        others = (watch for watch in self._watches_of(session) if watch is not ended)
        if session.session_id not in self._woken or any(not (watch.receipt or watch.outcome) for watch in others):
            return
        with suppress(BeeuniError):  # the stopper tries again when the server ends
            if session.stop(unless_busy=True):
                self._on_stopped(session)

    def _on_stopped(self, session: Session) -> None:
        self._woken.discard(session.session_id)
        self._stopper.discard(session.session_id)

    def _create(self, fields: dict[str, Any]) -> Session:
        session = self.project.sessions.create(**fields, **self._choices)
        self._stopper.add(session.session_id)
        return session

    def _check(self, prompt: str) -> None:
        # A turn that is never entered checks its arguments and sends nothing, so a mistake boots no billed sandbox.
        self._session(uuid.uuid4()).run_stream(prompt, **self._choices, max_cost=self._max_cost)

    def _follow(self, watch: Watch, turn: Turn) -> None:
        save = partial(saved.save, watch.turn_id, is_ours=watch.session.session_id in self._stopper)
        earlier = self._watches_of(watch.session)
        self._watches[watch.turn_id] = watch
        watch.start(turn, earlier, save, partial(self._leave_as_found, watch.session, watch))

    def _watches_of(self, session: Session) -> list[Watch]:
        return [watch for watch in list(self._watches.values()) if watch.session.session_id == session.session_id]

    def _rules(self, watch: Watch) -> dict[str, Any]:
        return watch.handlers(self._allowed) | {"max_cost": self._max_cost}
