"""A public link's id and token are secrets that travel in a URL's path. This keeps them out of errors and logs."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import ApiError

IN_A_PATH = re.compile(r"(/(?:session|public)-shares/)[^/\s\"']+")


def _conceal(text: str) -> str:
    return IN_A_PATH.sub(r"\1***", text)


def _conceal_record(record: logging.LogRecord) -> bool:
    if IN_A_PATH.search(message := record.getMessage()):
        record.msg, record.args = _conceal(message), ()
    return True


@contextmanager
def concealing(secret: str) -> Iterator[None]:
    for name in ("httpx", "beeuni"):
        logging.getLogger(name).addFilter(_conceal_record)  # adding it again does nothing
    try:
        yield
    except ApiError as error:
        error.message = _conceal(error.message).replace(secret, "***")
        error.args = (error.message,)
        error.url, error.endpoint = error.url and _conceal(error.url), error.endpoint and _conceal(error.endpoint)
        error.__notes__ = [_conceal(note) for note in getattr(error, "__notes__", [])]
        error.response = None
        if secret in f"{error.body} {error.detail}":
            error.body = error.detail = None
        raise error from None
