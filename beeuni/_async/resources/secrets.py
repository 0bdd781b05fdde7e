"""Provider keys: an account's, and the pools of them that a session uses."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from beeuni_client import api, models

from ..._core import checks
from ..._core.http.redaction import redacting
from ..._core.sessions import older
from ..._core.sessions import scope as scopes
from ...errors import ApiError
from ..group import AsyncGroup, AsyncSessionGroup
from ..http.transport import AsyncTransport

MOST_USERS = 200


class AsyncSecretResources(AsyncGroup):
    """Provider keys that sessions can pool. No repr, error or log shows a value. Each call may raise `ApiError`."""

    async def list(self, account_id: checks.Id, *, project_id: checks.Id | None = None) -> builtins.list[models.Secret]:
        """List the account's own secrets, and with `project_id` that project's too."""
        account, project = (
            checks.identifier("account_id", account_id),
            checks.optional_identifier("project_id", project_id),
        )
        return (await self._http.send(api.list_secrets(account, project_id=project))).secrets

    async def create(
        self,
        account_id: checks.Id,
        *,
        label: str,
        provider_id: str,
        name: str,
        value: str,
        project_id: checks.Id | None = None,
        user_ids: Iterable[checks.Id] | None = None,
    ) -> models.Secret:
        """Store a key.

        Args:
            account_id: The account.
            label: A display name, of up to 100 characters.
            provider_id: The model provider, such as `"anthropic"`.
            name: The provider's own variable, such as `"ANTHROPIC_API_KEY"`.
            value: The key, of up to 65,536 characters. Whitespace around it is dropped.
            project_id: The project that it is for. Default is the whole account.
            user_ids: With `project_id`, the only members besides you who may use it. Default is all of them.
        """
        if user_ids is not None and project_id is None:
            raise ValueError("user_ids needs project_id")
        account = checks.identifier("account_id", account_id)
        body = models.SecretCreate(
            label=checks.short_text("label", label, 100),
            provider_id=checks.short_text("provider_id", provider_id, 100),
            name=checks.text("name", name),
            value=checks.short_text("value", value, 65_536).strip(),
            project_id=checks.optional_identifier("project_id", project_id),
            access_mode=None if user_ids is None else "members",
            user_ids=None if user_ids is None else checks.identifiers("user_ids", user_ids, MOST_USERS),
        )
        async with self._http.operation() as http:
            call = api.create_secret(account, body=body)
            with redacting(body.value):
                secret = await http.send(call)
            if ignored := older.ignored_secret_limit(secret, body):
                raise older.too_old(ignored, await _restrict(http, account, secret.secret_id))
        return secret

    async def set_access(
        self,
        account_id: checks.Id,
        secret_id: checks.Id,
        mode: Literal["project", "members"],
        user_ids: Iterable[checks.Id] = (),
    ) -> models.Secret:
        """Let the whole project use a secret, or only its creator and up to 200 `user_ids`."""
        users = checks.identifiers("user_ids", user_ids, MOST_USERS)
        if checks.choice("mode", mode, "project", "members") == "project" and users:
            raise ValueError('user_ids needs mode="members"')
        ids = checks.identifier("account_id", account_id), checks.identifier("secret_id", secret_id)
        return await self._http.send(api.set_secret_access(*ids, body=models.SecretAccess(mode=mode, user_ids=users)))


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


class AsyncAccounts(AsyncGroup):
    """What belongs to an account rather than to a project."""

    @property
    def secret_resources(self) -> AsyncSecretResources:
        """Its provider keys."""
        return AsyncSecretResources(self._http)


async def _restrict(http: AsyncTransport, account_id: str, secret_id: str) -> str:
    """Limit a secret to its creator, as no route deletes one, and say what became of it."""
    with suppress(ApiError):
        nobody = models.SecretAccess(mode="members", user_ids=[])
        if (await http.send(api.set_secret_access(account_id, secret_id, body=nobody))).access_mode == "members":
            return f"it stored the key as {secret_id}, which only you can use now"
    return f"it stored the key as {secret_id}, which others can use: remove it"
