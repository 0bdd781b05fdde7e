# Generated from beeuni/_async/public.py by `make generate`. Do not edit.
"""What needs no credentials."""

from __future__ import annotations

import httpx

from beeuni_client import api, models

from .._core import checks
from .._core.http.redaction import redacting
from .client import Beeuni


def get_public_session_share_messages(
    token: str,
    *,
    base_url: str | httpx.URL | None = None,
    timeout: checks.Seconds = 30,
    http_client: httpx.Client | None = None,
) -> models.Transcript:
    """Read the last 200 messages of a shared transcript. It needs no key, and sends none.

    Args:
        token: The share's `public_token`. No error or log shows it.
        base_url: The deployment. Default is `BEEUNI_API_URL`.
        timeout: Seconds that the request may take.
        http_client: Your own httpx client. You close it.

    Raises:
        ApiError: With status 404 for an unknown token, and 410 for a link that was revoked or has expired.
    """
    token = checks.identifier("token", token)
    if "/" in token:
        raise ValueError("token must be the share's public_token, not its URL")
    with Beeuni(api_key=lambda: None, base_url=base_url, timeout=timeout, http_client=http_client) as client:
        call = api.get_shared_transcript(token)
        with redacting(token):
            return client._http.send(call)
