"""The base URL and the key, as people paste them."""

import os
import re

import httpx

from . import checks


def base_url(given: str | httpx.URL | None) -> str:
    """Return the API's root, ending in its version and no slash."""
    value = os.environ.get("BEEUNI_API_URL", "") if given is None else str(given)
    if not value.strip():
        raise ValueError("no API URL: pass base_url= or set BEEUNI_API_URL. There is no default host")
    problem = ValueError("base_url (or BEEUNI_API_URL) must look like https://host/v1, with no login or query")
    try:
        url = httpx.URL(value.strip())
    except httpx.InvalidURL:
        raise problem from None
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query or url.fragment:
        raise problem
    root = str(url).rstrip("/?#")
    return root if re.search(r"/v\d+/*$", url.path) else f"{root}/v1"


def api_key(given: str | None) -> str:
    if given is None:
        given = os.environ.get("BEEUNI_API_KEY", "").strip() or os.environ.get("BEEUNI_TOKEN")
    if not (key := token(given)):
        raise ValueError("no API key: pass api_key= or set BEEUNI_API_KEY")
    return key


def token(value: str | None) -> str:
    """Return a token fit for a header, or "" for none. The error never shows it."""
    if value is not None and not isinstance(value, str):
        raise checks.wrong_type("api_key", "a string, or a function that returns one", value)
    stripped = (value or "").strip()
    if not re.fullmatch(r"[!-~]*", stripped):
        raise ValueError("api_key has a space, a line break or a non-ASCII character inside it")
    return stripped
