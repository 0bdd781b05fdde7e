"""The base URL, the key and the headers, as people paste them."""

import os
import re
from collections.abc import Mapping

import httpx

from .. import checks

OWN_HEADERS = ("authorization", "accept-encoding", "content-length", "content-type", "host", "transfer-encoding")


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
    if not has_valid_port(url):
        raise ValueError(f"base_url (or BEEUNI_API_URL) has the port {url.port}; a port is from 1 to 65535")
    root = str(url).rstrip("/?#")
    return root if re.search(r"/v\d+/*$", url.path) else f"{root}/v1"


def has_valid_port(url: httpx.URL) -> bool:
    return url.port is None or 1 <= url.port <= 65_535


def headers(given: Mapping[str, str]) -> dict[str, str]:
    """Return the headers under lower-case names. The errors never show a value, which may be a secret."""
    checked = {}
    for name, value in checks.mapping("headers", given).items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise ValueError(f"headers has the malformed name {name!r}")
        if name.lower() in OWN_HEADERS:
            raise ValueError(f"headers must not set {name}, which is the SDK's own; a key goes in api_key")
        if not re.fullmatch(r"[\t -~]*", text := checks.text(f"the header {name}", value).strip()):
            raise ValueError(f"the header {name} has a line break or a non-ASCII character inside it")
        checked[name.lower()] = text
    return checked


def api_key(given: str | None) -> str:
    if given is None:
        given = os.environ.get("BEEUNI_API_KEY", "").strip() or os.environ.get("BEEUNI_TOKEN")
    if not (key := token(given)):
        raise ValueError("no API key: pass api_key= or set BEEUNI_API_KEY")
    return key


def project_id() -> str:
    if not (value := os.environ.get("BEEUNI_PROJECT_ID", "").strip()):
        raise ValueError("no project: pass its id or set BEEUNI_PROJECT_ID. client.projects.list() shows yours")
    return checks.identifier("BEEUNI_PROJECT_ID", value)


def token(value: str | None) -> str:
    """Return a token fit for a header, or "" for none. The error never shows it."""
    if value is not None and not isinstance(value, str):
        raise checks.wrong_type("api_key", "a string, or a function that returns one", value)
    stripped = (value or "").strip()
    if not re.fullmatch(r"[!-~]*", stripped):
        raise ValueError("api_key has a space, a line break or a non-ASCII character inside it")
    return stripped
