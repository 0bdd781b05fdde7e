import asyncio
import threading

import pytest

from support.blocking import Blocking


@pytest.fixture
def suited(flavour):
    """Turns a blocking `work` into one for this client. On asyncio it runs in a thread, with a blocking session."""

    def for_asyncio(work):
        async def awaited(session, task):
            loop = asyncio.get_running_loop()
            ended = asyncio.Queue()

            def run():
                try:
                    result = work(Blocking(session, loop), task), None
                except BaseException as error:
                    result = None, error
                if not loop.is_closed():
                    loop.call_soon_threadsafe(ended.put_nowait, result)

            threading.Thread(target=run, daemon=True).start()
            value, error = await ended.get()
            if error:
                raise error
            return value

        return awaited

    return for_asyncio if flavour == "async" else lambda work: work


@pytest.fixture
def run_map(project, suited):
    return lambda work, tasks, **options: project.map(suited(work), tasks, **options)


@pytest.fixture
def paid(server):
    """Returns the text of each prompt that the server took as new."""
    posts = lambda: [post for post in server.received("create_prompt") if post.status == 202]  # noqa: E731
    return lambda: sorted(post.json["parts"][0]["text"] for post in posts())


@pytest.fixture
def awake(project):
    return lambda: [info.session_id for info in project.sessions.list() if info.status != "stopped"]
