"""The sandbox from outside: its health, and the addresses of its ports."""

from __future__ import annotations

from contextlib import suppress

from beeuni_client import api, models

from ...._core import checks, failures, previews
from ....errors import ApiError, BeeuniError, SessionNotReadyError
from ....types import HealthReport, Runtime
from .base import AsyncSessionBase


class AsyncPreviewCalls(AsyncSessionBase):
    async def health(self) -> HealthReport:
        """Ask the runtime how it is. Never raises and never starts it: a handle that is not ready gives status 0."""
        if (runtime := self._sandbox.runtime) is None:
            return HealthReport(0, False, None, "")
        call = api.get_health(runtime.sandbox_id)
        try:
            response = await self._http.exchange(call)
        except BeeuniError as error:
            if not isinstance(error, ApiError) or error.response is None:
                return HealthReport(0, False, None, "")
            return HealthReport(
                error.response.status_code, False, None, error.response.content.decode(errors="replace")
            )
        health = None
        with suppress(ApiError):
            health = failures.parse(call, response)
        return HealthReport(response.status_code, True, health, response.content.decode(errors="replace"))

    async def previews(self) -> list[models.Preview]:
        """List the ports that may serve a preview, without starting the sandbox."""
        return (await self._http.send(api.list_previews(*self._ids))).candidates

    def preview_url(self, port: int, path: str = "/") -> str:
        """Return the address of a page on one of the sandbox's ports. It holds no API key, and makes no request.

        It uses the deployment's own domain for previews once `ensure_ready()` has learnt it.

        Raises:
            SessionNotReadyError: This handle has not reached the sandbox yet.
        """
        port, path = checks.count("port", port, 65_535), checks.text("path", "/" if path == "" else path)
        template = self._proxy_config.preview_url_template if self._proxy_config else None
        return previews.preview_url(self._http.base_url, template, self._reached().sandbox_id, port, path)

    def proxy_url(self, url: str | None) -> str | None:
        """Turn a `localhost` URL that the agent gave into its `preview_url`. Any other comes back as it is.

        Raises:
            SessionNotReadyError: This handle has not reached the sandbox yet.
        """
        if not isinstance(url, str | None):
            raise checks.wrong_type("url", "a string", url)
        self._reached()
        if url and (place := previews.locate(url)):
            with suppress(ValueError):  # the agent wrote a path that no preview may have
                return self.preview_url(*place)
        return url

    def _reached(self) -> Runtime:
        if (runtime := self._sandbox.runtime) is None:
            raise SessionNotReadyError(f"session {self.session_id} is not ready on this handle; call ensure_ready()")
        return runtime
