"""Keeps secrets out of errors, logs and traces: a signed URL's signature, a link's id or token, or a provider's key."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from urllib.parse import unquote

import httpx

from ...errors import ApiError

LINK_IN_A_PATH = re.compile(r"(/(?:session|public)-shares/)[^/\s\"']+")
# Shorter values of a query, such as `1` or `true`, are no secrets, and occur in any text.
SHORTEST_SIGNATURE = 8

_secrets: ContextVar[tuple[str, ...]] = ContextVar("secrets", default=())


def public_url(url: httpx.URL) -> str:
    """Return the URL without its query, which may hold a signature."""
    return str(url.copy_with(query=None, userinfo=b""))


def signatures(url: httpx.URL) -> list[str]:
    """Return what is secret in a signed URL: its query, and each value in that as sent and as decoded."""
    query = url.query.decode()
    values = [pair.partition("=")[2] or pair for pair in query.split("&")]
    secrets = [form for value in values if len(value) >= SHORTEST_SIGNATURE for form in (value, unquote(value))]
    return [f"?{query}", *secrets] if query else []


def redact(text: str) -> str:
    """Mask the secrets of the `redacting` block that this runs in."""
    for secret in _secrets.get():
        text = text.replace(secret, "***")
    return LINK_IN_A_PATH.sub(r"\1***", text)


def _redact_record(record: logging.LogRecord) -> bool:
    if (redacted := redact(message := record.getMessage())) != message:
        record.msg, record.args = redacted, ()
    return True


def _untraced() -> AbstractContextManager[object]:
    """OpenTelemetry's httpx instrumentation records each whole URL. If a program uses it, this module is loaded."""
    instrumentation = sys.modules.get("opentelemetry.instrumentation.utils")
    suppress: type[nullcontext[None]] = getattr(instrumentation, "suppress_http_instrumentation", nullcontext)
    return suppress()


def redacting_links(path: str) -> AbstractContextManager[None]:
    """`redacting`, if the path of a request holds a link's id or token."""
    return redacting() if LINK_IN_A_PATH.search(path) else nullcontext()


@contextmanager
def redacting(*secrets: str) -> Iterator[None]:
    """Mask `secrets` in what the block logs, httpx's own lines included, and in the `ApiError` it raises.

    Its requests get no span from OpenTelemetry's httpx instrumentation.
    """
    for name in (httpx.__name__, "beeuni"):  # which is `httpx2` in a program that has aliased it
        logging.getLogger(name).addFilter(_redact_record)  # adding it again does nothing
    outer = _secrets.set(secrets)
    try:
        with _untraced():
            yield
    except ApiError as error:
        error.message = redact(error.message)
        error.args = (error.message,)
        error.url, error.endpoint = error.url and redact(error.url), error.endpoint and redact(error.endpoint)
        error.__notes__ = [redact(note) for note in getattr(error, "__notes__", [])]
        error.response = None
        if any(repr(secret)[1:-1] in repr((error.body, error.detail)) for secret in secrets):
            error.body = error.detail = None
        raise error from None
    finally:
        _secrets.reset(outer)
