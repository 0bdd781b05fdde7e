"""The sessions of a project."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from beeuni_client import models

from .._concurrency.tasks import opening
from .._core import checks, ids, lifecycle
from .session import AsyncSession
from .transport import AsyncTransport


class AsyncSessions:
    """The sessions of one project."""

    def __init__(self, http: AsyncTransport, project_id: str) -> None:
        self._http = http
        self._project_id = project_id

    @opening
    async def create(
        self,
        *,
        name: str | None = None,
        labels: Iterable[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
        model: str | None = None,
        agent: str | None = None,
        base_ref: str | None = None,
        initial_prompt: str | None = None,
        idempotency_key: checks.Id | None = None,
    ) -> AsyncSession:
        """Create a session, once. Its sandbox starts to boot, and is billed, at once.

        Leaving a `with` block on the result stops the sandbox, unless the session existed before this call.

        Args:
            name: A display name.
            labels: At most 20, of up to 64 characters each.
            metadata: Any JSON object of up to 16,384 characters. Prefix your keys, as the server owns some.
            model: `"provider/model"`. Default is the project's.
            agent: The agent to run. Default is the project's.
            base_ref: The git ref to branch from. Default is the project's default branch.
            initial_prompt: Runs at boot. It gives no receipt, so use `run` when you want the answer.
            idempotency_key: Names the session. A call with the same key, from any process, joins it.

        Raises:
            ApiError: The server refused, for example with a `BillingError`.
        """
        key = None if idempotency_key is None else checks.idempotency_key(idempotency_key)
        session_id = ids.session_id(self._project_id, key) if key else str(uuid.uuid4())
        body = models.SessionCreate(
            session_id=session_id,
            name=checks.optional_text("name", name),
            labels=None if labels is None else checks.labels(labels),
            metadata=None if metadata is None else checks.metadata(metadata),
            model=None if model is None else checks.model_name("model", model),
            agent_name=checks.optional_text("agent", agent),
            base_ref=checks.optional_text("base_ref", base_ref),
            initial_prompt=checks.optional_text("initial_prompt", initial_prompt),
        )
        try:
            async with self._http.operation() as http:
                info, created = await http.run(lifecycle.create(self._project_id, session_id, body, http.clock))
        except BaseException as error:
            if not 400 <= (getattr(error, "status", None) or 0) < 500:
                error.add_note(f"session {session_id} may have been created")
            raise
        return AsyncSession(self._http, self._project_id, info.session_id, info=info, created=created)
