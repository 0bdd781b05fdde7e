# Generated from beeuni/_async/http/descriptors.py by `make generate`. Do not edit.
"""Loads the rest of the SDK before the process runs out of file descriptors.

Models and much else load on first use, which takes a descriptor. With none left, that would fail in the middle of a
turn, where no retry expects it. A connection that cannot be opened is only a network error.
"""

import errno
import functools
import importlib
import os
import pkgutil
import sys
from contextlib import suppress

SHELL = __name__.removesuffix(".http.descriptors")
LATE_PACKAGES = (SHELL, "beeuni._core", "beeuni._disk", "beeuni_client")
LATE_LIBRARIES = ("concurrent.futures.thread", "encodings.idna", "httpcore", "pathspec")
MOST_IN_USE = 0.75


def prepare_for(connections: int) -> None:
    """Load everything, if this many more connections would bring the process near its limit."""
    if sys.platform != "win32":  # where sockets have no such limit
        import resource

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        with suppress(OSError):  # there is none left now, so a later connection tries again
            if limit != resource.RLIM_INFINITY and _lowest_free() + connections > limit * MOST_IN_USE:
                _load_everything()


def have_run_out(error: BaseException | None) -> bool:
    """Whether the error, or one that led to it, came from the lack of a descriptor."""
    if isinstance(error, BaseExceptionGroup):  # one for each address of a host
        return any(map(have_run_out, error.exceptions))
    if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        return True
    return error is not None and have_run_out(error.__cause__ or error.__context__)


def _lowest_free() -> int:
    """The system gives out the lowest free number, so at least that many are in use."""
    descriptor = os.open(os.devnull, os.O_RDONLY)
    os.close(descriptor)
    return descriptor


@functools.cache
def _load_everything() -> None:
    names = list(LATE_LIBRARIES)
    for package in LATE_PACKAGES:
        path = importlib.import_module(package).__path__
        names += [module.name for module in pkgutil.walk_packages(path, f"{package}.")]
    for name in names:
        with suppress(ImportError):  # it needs an extra that is not installed
            importlib.import_module(name)
