"""Keeps a secret out of errors and logs: a link's id or token, which travel in a URL's path, or a provider's key."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import ApiError

IN_A_PATH = re.compile(r"(/(?:session|public)-shares/)[^/\s\"']+")

_secret: ContextVar[str | None] = ContextVar("secret", default=None)


def _conceal(text: str) -> str:
    text = IN_A_PATH.sub(r"\1***", text)
    return text.replace(secret, "***") if (secret := _secret.get()) else text


def _conceal_record(record: logging.LogRecord) -> bool:
    if (concealed := _conceal(message := record.getMessage())) != message:
        record.msg, record.args = concealed, ()
    return True


@contextmanager
def concealing(secret: str) -> Iterator[None]:
    for name in ("httpx", "beeuni"):
        logging.getLogger(name).addFilter(_conceal_record)  # adding it again does nothing
    outer = _secret.set(secret)
    try:
        yield
    except ApiError as error:
        error.message = _conceal(error.message)
        error.args = (error.message,)
        error.url, error.endpoint = error.url and _conceal(error.url), error.endpoint and _conceal(error.endpoint)
        error.__notes__ = [_conceal(note) for note in getattr(error, "__notes__", [])]
        error.response = None
        if repr(secret)[1:-1] in repr((error.body, error.detail)):
            error.body = error.detail = None
        raise error from None
    finally:
        _secret.reset(outer)
