# Generated from beeuni/_async/resources/session/management.py by `make generate`. Do not edit.
"""The session itself: its life, its settings, its people, and what the server keeps about it."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Self

import beeuni
from beeuni_client import api, models
from beeuni_client.types import UNSET, Unset

from ...._concurrency.deadline import Deadline
from ...._concurrency.threads import opening, resolve
from ...._core import checks
from ...._core.http import failures
from ...._core.http.calls import then
from ...._core.sessions import boot, older, reload
from ...._core.sessions import scope as scopes
from ....errors import ApiError, NetworkError
from ....types import Runtime
from ...http.request import Reply
from ...sandbox.address import with_capabilities
from .. import stopping
from ..secrets import SecretPools
from ..shares import PublicShares
from .base import SessionBase

PROXY_CONFIG_TIMEOUT = 2.0
LARGEST_WINDOW = 500


class ManagementCalls(SessionBase):
    """Only `start`, `ensure_ready` and `restart` are meant to start the sandbox."""

    def __enter__(self) -> Self:
        if self._owed_stop:
            self._owed_stop.begin(self._sandbox)
            self._woken_stop.release()
        self._woken_stop.on_block()
        self._woken_stop.__enter__()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Stop the sandbox if this handle came from `sessions.create()`, which has the rule, or had to wake it.

        A sandbox that was woken is left running while a turn or any client's command is under way. From now on, each
        call outside a block does the same as it returns; `start` and `ensure_ready` leave the sandbox running.
        """
        try:
            if self._owed_stop:
                self._owed_stop.finish(error)
        finally:
            self._woken_stop.__exit__(kind, error, traceback)

    def get(self) -> models.SessionInfo:
        """Read the session's record, without starting it. Raises `NotFoundError` once it is deleted."""
        return self._http.send(api.get_session(*self._ids))

    def update(
        self,
        *,
        name: str | Unset | None = UNSET,
        labels: Iterable[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> models.SessionInfo:
        """Change what is given, and return the record.

        Args:
            name: A display name. None or `""` clears it.
            labels: Replaces the whole list. At most 20, of up to 64 characters each.
            metadata: Merged by top-level key, and None removes a key. Up to 16,384 characters as JSON.
        """
        body = models.SessionUpdate(
            name=name if isinstance(name, Unset) else checks.optional_text("name", None if name == "" else name),
            labels=None if labels is None else checks.labels(labels),
            metadata=None if metadata is None else checks.metadata(metadata),
        )
        if not body.to_dict():
            raise ValueError("give name, labels or metadata")
        return self._http.send(api.update_session(*self._ids, body=body))

    def start(self, *, wait: checks.Seconds = 0) -> models.StartResult:
        """Provision or resume the sandbox, and report how far it is. A failed boot is a result, not an error.

        Args:
            wait: How long the server may hold the request for the boot to end, 30 s at most.
        """
        wait = min(checks.seconds("wait", wait), boot.LONG_POLL)
        self._woken_stop.release()
        call = api.start_session(*self._ids, body={}, wait_ms=int(wait * 1000) or None)
        with self._http.operation(repeatable=True) as http:
            address = self._sandbox.address(http)
            start = with_capabilities(http, http.send(call, timeout=wait + http.timeout, long=True))
        address.note(start, http)
        return start

    def ensure_ready(
        self,
        *,
        ready_timeout: checks.Seconds = boot.READY_TIMEOUT,
        on_progress: beeuni.BootHandler | None = None,
    ) -> Runtime:
        """Start the sandbox if need be, and wait until it takes prompts. Concurrent callers share one request.

        Args:
            ready_timeout: How long the boot may take, 180 s by default.
            on_progress: Called with each `StartResult` that the server gives.

        Raises:
            RuntimeUnavailableError: The boot failed or took too long. You may call again.
        """
        deadline = Deadline(checks.seconds("ready_timeout", ready_timeout))
        checks.optional_function("on_progress", on_progress)
        self._woken_stop.release()
        with self._http.operation(repeatable=True) as http:
            runtime = (self._sandbox.address(http)).wake(http, deadline.seconds, on_progress)
        if not self._http.preview_domain.is_known:
            with suppress(ApiError):  # previews have an address without it too
                http = self._http.within(deadline.sooner(Deadline(PROXY_CONFIG_TIMEOUT)))
                http.preview_domain.learn((http.send(api.get_proxy_config())).preview_url_template)
        return runtime

    def restart(self) -> models.RestartResult:
        """Reboot the same sandbox, which ends its turn and any cooldown. Call `ensure_ready()` to wait for it."""
        self._sandbox.doubt()
        return self._http.send(api.restart_session(*self._ids, body={}))

    def stop(self, *, unless_busy: bool = False) -> bool:
        """Stop the sandbox, which ends its turn, and keep the session. Harmless if it is stopped already.

        It returns once the sandbox is off, and so are those of its subagents. One that is booting cannot be stopped,
        so this waits for the boot first.
        Newer servers hold the prompts that still wait, until the next prompt, `prompts.hold(False)`, or this client's
        `wait` for one of them.

        Args:
            unless_busy: Leave it running, and return False, if a turn or any client's command is under way, or a
                prompt waits.

        Raises:
            RuntimeUnavailableError: It was still booting after 180 s, or still stopping after 60 s.
        """
        checks.flag("unless_busy", unless_busy)
        with self._http.operation(repeatable=True) as http:
            return stopping.stop_for_good(http, self._sandbox, unless_busy=unless_busy)

    def delete(self) -> None:
        """Delete the session and its sandbox for good, and stop its subagents. To keep the work, call `stop()`."""
        with self._http.operation(repeatable=True) as http:
            runtime = self._sandbox.runtime
            with (self._sandbox.address(http)).stopping():
                http.send(api.delete_session(*self._ids))
            stopping.stop_subagents(http, self._sandbox, runtime, unless_busy=False)

    @property
    def provider_secret_pool(self) -> SecretPools:
        """The provider keys that the session uses."""
        return SecretPools(self._http, self._ids)

    def config_state(self) -> models.ConfigState:
        """Read whether the session runs the latest configuration. `stale` is None if the server could not tell."""
        return self._http.send(api.get_config_state(*self._ids))

    def reload_config(self, *, refresh_repo: bool = True, force: bool = False) -> models.ReloadResult:
        """Load the base branch's configuration into the runtime. See `applied` in the result.

        Args:
            refresh_repo: Fast-forward the workspace too.
            force: End a running turn.

        Raises:
            ApiError: With code `SESSION_BUSY` during a turn, unless forced.
        """
        call = api.reload_config(*self._ids, body=reload.request(refresh_repo, force))
        self._sandbox.doubt()
        return self._http.send(call, timeout=self._slow_timeout, long=True)

    def reload_config_stream(
        self,
        on_event: beeuni.ReloadHandler,
        *,
        refresh_repo: bool = True,
        force: bool = False,
    ) -> models.ReloadResult:
        """Like `reload_config`, and call `on_event` as each `phase` begins.

        Raises:
            ApiError: The reload failed, before the stream or within it.
            NetworkError: The stream ended early. The reload may go on; `config_state()` tells.
        """
        from ...._core.stream.sse import Framer

        checks.function("on_event", on_event)
        call = api.stream_config_reload(*self._ids, body=reload.request(refresh_repo, force))
        self._sandbox.doubt()

        def read(reply: Reply) -> models.ReloadResult:
            framer = Framer(self._http.max_event_bytes)
            for chunk in reply.chunks():
                reply.check()
                for frame in framer.feed(chunk):
                    event = reload.read_frame(frame.data)
                    if event.result:
                        return event.result
                    reply.timer.pause()
                    if event.type == "phase":
                        resolve(on_event(event))
                    reply.timer.restart()
            raise NetworkError("the reload's stream ended before its result", endpoint=call.kwargs["url"])

        with self._http.operation() as http:
            return http.stream(call, read, timeout=self._slow_timeout)

    def change_model(self, model: str) -> models.ModelChanged:
        """Store `"provider/model"` as the session's default. A live runtime restarts, which ends its turn.

        A model given to a call or to `set_model` still comes first.

        Raises:
            ApiError: With status 403 unless you own the session or manage the project.
        """
        name = checks.model_name("model", model)
        try:
            return self._send_awake(
                api.change_model(*self._ids, body=models.ModelChange(model=name, opencode_model=name))
            )
        finally:  # a lost reply may have changed it too
            self._submitter.forget_record()
            self._sandbox.doubt()

    def scope(self) -> models.Scope:
        """Read which secrets and connectors the session may use."""
        return self._http.send(api.get_scope(*self._ids))

    def rescope(
        self,
        *,
        secrets: Iterable[str] | Unset | None = UNSET,
        connector_bindings: scopes.Bindings | Unset | None = UNSET,
    ) -> models.Scope:
        """Replace what the session may use. What is left out stays, None inherits, and an empty value allows nothing.

        A secret that the agent has seen stays in its context. A change of secrets may restart a live runtime, which
        ends its turn.

        Args:
            secrets: Up to 128 names of project secrets. None is the agent's grant.
            connector_bindings: The connection id for each alias; any other is denied. None is the project's defaults.
        """
        body = models.ScopeChange()
        if not isinstance(secrets, Unset):
            body.secrets = None if secrets is None else scopes.secrets(secrets)
        if not isinstance(connector_bindings, Unset):
            body.connector_bindings = None if connector_bindings is None else scopes.bindings(connector_bindings)
        if not body.to_dict():
            raise ValueError("give secrets or connector_bindings")
        try:
            return self._http.send(then(api.set_scope(*self._ids, body=body), partial(older.scope, change=body)))
        finally:  # a lost reply may have restarted the runtime too
            self._sandbox.doubt()

    @property
    def public_shares(self) -> PublicShares:
        """Links that anyone can open."""
        return PublicShares(self._http, self._ids)

    def set_sharing(
        self,
        mode: Literal["private", "project", "members"],
        *,
        member_ids: Iterable[checks.Id] = (),
        group_ids: Iterable[checks.Id] = (),
    ) -> models.SessionInfo | None:
        """Show the session to its owner alone, to the project, or to the members and groups named.

        Returns the record, or None if you can no longer see it.
        """
        checks.choice("mode", mode, "private", "project", "members")
        members, groups = checks.identifiers("member_ids", member_ids), checks.identifiers("group_ids", group_ids)
        if (mode == "members") != bool(members or groups):
            raise ValueError('mode="members" needs member_ids or group_ids, and no other mode takes them')
        body = models.SharingChange(mode=mode, member_ids=members or None, group_ids=groups or None)
        call = api.set_sharing(*self._ids, body=body)
        return self._http.send(
            then(call, lambda reply: models.SessionInfo.from_dict(reply) if "session_id" in reply else None)
        )

    def participants(self) -> models.Participants:
        """Read who has access now: the owner first, and 20 at most."""
        return self._http.send(api.get_participants(*self._ids))

    def message_authors(self) -> models.MessageAuthors:
        """Read who sent each prompt, by message id. The transcript does not say."""
        return self._http.send(api.get_message_authors(*self._ids))

    def watch(self) -> bool:
        """Whether you are notified about the session. Needs the project flag `notification_center`."""
        return (self._http.send(api.get_watch(*self._ids))).watching

    def set_watch(self, watching: bool) -> bool:
        """Watch the session, or mute it, for yourself. Returns the setting. Needs the same flag as `watch`."""
        body = models.Watch(watching=checks.flag("watching", watching))
        return (self._http.send(api.set_watch(*self._ids, body=body))).watching

    def presence(self, *, tab_id: checks.Id, active: bool, alerts: bool | None = None) -> models.Presence:
        """Report that a person has the session open, for 90 s, or has left. Needs a login: an API key gets 403.

        Args:
            tab_id: A UUID for the window that shows it.
            active: False when they leave.
            alerts: True if the window shows alerts itself, which holds back those to their phone.
        """
        body = models.PresenceReport(
            tab_id=checks.identifier("tab_id", tab_id),
            active=checks.flag("active", active),
            alerts=None if alerts is None else checks.flag("alerts", alerts),
        )
        return self._http.send(api.report_presence(*self._ids, body=body))

    def transcript(
        self, *, limit: int = 40, chars: int | None = None, detail: Literal["compact", "full"] = "compact"
    ) -> models.Transcript:
        """Read the newest messages in brief, oldest first, without starting the sandbox.

        Args:
            limit: How many, from 1 to 500.
            chars: Where each text is cut, from 80 to 5,000. Default is 700, or 16,000 with `detail="full"`.
            detail: `"full"` keeps line breaks, and adds the input and output of tools.
        """
        from ...turn import records  # loads models

        limit = checks.count("limit", limit, LARGEST_WINDOW)
        chars = None if chars is None else checks.count("chars", chars, 5000, least=80)
        checks.choice("detail", detail, "compact", "full")
        with self._http.operation() as http:
            return records.read_in_brief(http, self._ids, limit, chars, detail)

    def transcript_sync(
        self, *, limit: int = 40, before: str | None = None, child: str | None = None
    ) -> models.SavedTranscript:
        """Read the newest saved messages, whole, without starting the sandbox. A running turn may be missing.

        Args:
            limit: How many, from 1 to 500. A window also ends at 1 or 2 MB of JSON.
            before: A window's `next_cursor`, to read the one before it.
            child: A subagent's conversation id, to read its messages instead.
        """
        from ...turn import records  # loads models

        limit = checks.count("limit", limit, LARGEST_WINDOW)
        before = checks.optional_text("before", before)
        child = checks.optional_identifier("child", child)
        with self._http.operation() as http:
            return records.read_saved(http, self._ids, limit, before, child)

    def voice_transcript(self, *, cursor: int = 0, limit: int = 200) -> models.VoiceTranscript:
        """Read up to `limit` entries (500 at most) of the voice call, after an earlier `cursor`. Empty with no call."""
        checks.count("cursor", cursor, 2**53, least=0)
        checks.count("limit", limit, LARGEST_WINDOW)
        return self._http.send(api.get_voice_transcript(*self._ids, cursor=cursor, limit=limit))

    def audit(self, limit: int = 200, *, cursor: str | None = None, include_events: bool = True) -> models.Audit:
        """Read up to `limit` entries (1,000 at most) of the log of the agent's actions. `cursor` pages `events`."""
        call = api.get_audit(
            *self._ids,
            limit=checks.count("limit", limit, 1000),
            cursor=checks.optional_text("cursor", cursor),
            include_events=checks.flag("include_events", include_events),
        )
        return self._http.send(call)

    def cost(self) -> models.SessionCost:
        """Read the settled cost of models and compute, in US dollars, with tokens and each charge."""
        return self._http.send(api.get_cost(self.session_id, project_id=self.project_id))

    def model_usage(self) -> models.ModelUsage:
        """Read which models really answered each prompt. A transcript names the model that was asked for."""
        return self._http.send(api.get_model_usage(*self._ids))

    @opening
    def fork(self, *, name: str | None = None) -> beeuni.Session:
        """Create a session that starts with this one's saved conversation, and is billed at once. Use it in `with`.

        It has the same agent, model, secrets and connectors. Its files are those of the base, without this one's work.

        Raises:
            ApiError: With status 409 if no turn has been saved yet.
        """
        from .. import fork

        name = checks.optional_text("name", name)
        session_id = str(uuid.uuid4())
        with self._http.operation() as http:
            body = fork.request(http, self._ids, session_id, name)
            try:
                made = beeuni.Sessions(self._http, self.project_id)._create(http, session_id, body)
            except ApiError as error:
                if fork.is_unknown_field(error):
                    raise failures.unsupported(fork.UNSUPPORTED) from error
                raise
            fork.confirm(http, made.info)
        return made
