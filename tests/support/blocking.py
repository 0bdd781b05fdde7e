"""Gives the async client a blocking face, so that one test runs on both clients."""

import asyncio
import inspect
import threading
from contextlib import contextmanager


@contextmanager
def running_loop(make_loop=asyncio.new_event_loop):
    loop, stop = make_loop(), asyncio.Event()
    problems = []
    loop.set_exception_handler(lambda _, context: problems.append(context))

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(stop.wait())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
    assert not problems


class Blocking:
    """Runs each call on the loop, awaits what it returns, and wraps the async objects that come back."""

    def __init__(self, target, loop):
        self.target = target
        self._loop = loop

    def __getattr__(self, name):
        return self._wrap(getattr(self.target, name))

    def __call__(self, *args, **kwargs):
        return self._run(lambda: self.target(*args, **kwargs))

    def __enter__(self):
        return self._run(self.target.__aenter__)

    def __exit__(self, *error):
        return self._run(lambda: self.target.__aexit__(*error))

    def __iter__(self):
        return Blocking(aiter(self.target), self._loop)

    def __next__(self):
        try:
            return self._run(lambda: anext(self.target))
        except StopAsyncIteration:
            raise StopIteration from None

    def __repr__(self):
        return repr(self.target)

    def wrap(self, function):
        """Give any async function the same blocking face."""
        return Blocking(function, self._loop)

    def _run(self, call):
        async def work():
            # Returned, since a concurrent future would replace some exceptions with its own.
            try:
                value = call()
                return (await value if inspect.isawaitable(value) else value), None
            except Exception as error:
                return None, error

        value, error = asyncio.run_coroutine_threadsafe(work(), self._loop).result()
        if error:
            raise error
        return self._wrap(value)

    def _wrap(self, value):
        ours = type(value).__module__.startswith("beeuni._async")
        return Blocking(value, self._loop) if ours or inspect.ismethod(value) or inspect.isasyncgen(value) else value
