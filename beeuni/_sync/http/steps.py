# Generated from beeuni/_async/http/steps.py by `make generate`. Do not edit.
"""The one driver of the procedures in `_core`."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from ..._concurrency.threads import Work
from ..._core.steps import Steps
from ...errors import BeeuniError

T = TypeVar("T")


def drive(steps: Steps[T], perform: Callable[[Any], Work[Any]]) -> T:
    """Perform each step that the procedure yields, and send it the result, or throw it the error."""
    resume: Callable[[], Any] = partial(next, steps)
    while True:
        try:
            step = resume()
        except StopIteration as finished:
            return cast("T", finished.value)
        try:
            resume = partial(steps.send, perform(step))
        except BeeuniError as error:
            resume = partial(steps.throw, error)
