"""A session's configuration, model, scope and keys."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import beeuni
from beeuni_client import api, models
from beeuni_client.types import UNSET, Unset

from ...._concurrency.tasks import resolve
from ...._core import checks, older, reload
from ...._core import scope as scopes
from ...._core.calls import then
from ....errors import NetworkError
from ...http.request import AsyncReply
from ..group import AsyncSessionGroup
from .base import AsyncSessionBase


class AsyncSecretPools(AsyncSessionGroup):
    """The provider keys that a session uses. After a provider's 429 the next key in the pool is tried.

    Each call raises `ApiError` with code `feature_disabled` without the project flag `pooled_provider_secrets`.
    """

    async def list(self) -> models.SecretPools:
        """Read the configured pools, empty ones too, and whether you may change them."""
        return await self._http.send(api.list_secret_pools(*self._ids))

    async def get(self, provider_id: str) -> models.SecretPool:
        """Read the keys chosen for one provider."""
        return await self._http.send(api.get_secret_pool(*self._ids, checks.identifier("provider_id", provider_id)))

    async def set(self, provider_id: str, secret_ids: Iterable[checks.Id] | None) -> models.SecretPool:
        """Replace a provider's keys with up to 10. None restores the project's default; `[]` is an empty pool."""
        ids = None if secret_ids is None else checks.identifiers("secret_ids", secret_ids, scopes.MOST_IN_A_POOL)
        provider, body = checks.identifier("provider_id", provider_id), models.SecretPoolChange(secret_ids=ids)
        return await self._http.send(api.set_secret_pool(*self._ids, provider, body=body))


class AsyncConfigCalls(AsyncSessionBase):
    @property
    def provider_secret_pool(self) -> AsyncSecretPools:
        """The provider keys that the session uses."""
        return AsyncSecretPools(self._http, self._ids)

    async def config_state(self) -> models.ConfigState:
        """Read whether the session runs the latest configuration. `stale` is None if the server could not tell."""
        return await self._http.send(api.get_config_state(*self._ids))

    async def reload_config(self, *, refresh_repo: bool = True, force: bool = False) -> models.ReloadResult:
        """Load the base branch's configuration into the runtime. See `applied` in the result.

        Args:
            refresh_repo: Fast-forward the workspace too.
            force: End a running turn.

        Raises:
            ApiError: With code `SESSION_BUSY` during a turn, unless forced.
        """
        call = api.reload_config(*self._ids, body=reload.request(refresh_repo, force))
        self._sandbox.doubt()
        return await self._http.send(call, timeout=self._slow_timeout, long=True)

    async def reload_config_stream(
        self,
        on_event: beeuni.AsyncReloadHandler,
        *,
        refresh_repo: bool = True,
        force: bool = False,
    ) -> models.ReloadResult:
        """Like `reload_config`, and call `on_event` as each `phase` begins.

        Raises:
            ApiError: The reload failed, before the stream or within it.
            NetworkError: The stream ended early. The reload may go on; `config_state()` tells.
        """
        from ...._core.sse import Framer

        checks.function("on_event", on_event)
        call = api.stream_config_reload(*self._ids, body=reload.request(refresh_repo, force))
        self._sandbox.doubt()

        async def read(reply: AsyncReply) -> models.ReloadResult:
            framer = Framer(self._http.max_event_bytes)
            async for chunk in reply.chunks():
                reply.check()
                for frame in framer.feed(chunk):
                    event = reload.read_frame(frame.data)
                    if event.result:
                        return event.result
                    reply.timer.pause()
                    if event.type == "phase":
                        await resolve(on_event(event))
                    reply.timer.restart()
            raise NetworkError("the reload's stream ended before its result", endpoint=call.kwargs["url"])

        async with self._http.operation() as http:
            return await http.stream(call, read, timeout=self._slow_timeout)

    async def change_model(self, model: str) -> models.ModelChanged:
        """Store `"provider/model"` as the session's default. A live runtime restarts, which ends its turn.

        A model given to a call or to `set_model` still comes first.

        Raises:
            ApiError: With status 403 unless you own the session or manage the project.
        """
        name = checks.model_name("model", model)
        try:
            return await self._send_awake(
                api.change_model(*self._ids, body=models.ModelChange(model=name, opencode_model=name))
            )
        finally:  # a lost reply may have changed it too
            self._submitter.stored = None
            self._sandbox.doubt()

    async def scope(self) -> models.Scope:
        """Read which secrets and connectors the session may use."""
        return await self._http.send(api.get_scope(*self._ids))

    async def rescope(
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
            return await self._http.send(then(api.set_scope(*self._ids, body=body), partial(older.scope, change=body)))
        finally:  # a lost reply may have restarted the runtime too
            self._sandbox.doubt()
