"""The anthropic SDK's side. Each function returns CPU seconds for one delta."""

from contextlib import asynccontextmanager

import anthropic
from anthropic.types import RawContentBlockDeltaEvent
from work import Stopwatch, at_once, check, done, serve, text_of

REQUEST = {"model": "none", "messages": [{"role": "user", "content": "Count."}]}


@asynccontextmanager
async def connect(mode, url):
    options = {"http_client": anthropic.DefaultAioHttpClient()} if mode == "aiohttp" else {}
    client = (anthropic.Anthropic if mode == "sync" else anthropic.AsyncAnthropic)(
        api_key="none", base_url=url, **options
    )
    yield client
    await done(client.close())


async def events(mode, url, deltas):
    async with connect(mode, url) as client:
        with Stopwatch() as watch:
            stream = await done(client.messages.create(**REQUEST, max_tokens=deltas, stream=True))
            if mode == "async":
                told = [event.delta.text async for event in stream if isinstance(event, RawContentBlockDeltaEvent)]
            else:
                told = [event.delta.text for event in stream if isinstance(event, RawContentBlockDeltaEvent)]
    check(len(told) == deltas and "".join(told) == text_of(deltas), "wrong events")
    return watch.seconds / deltas


async def text(mode, url, deltas, turns=1):
    def read(_):
        with client.messages.stream(**REQUEST, max_tokens=deltas) as stream:
            return list(stream.text_stream)

    async def read_async(_):
        async with client.messages.stream(**REQUEST, max_tokens=deltas) as stream:
            return [text async for text in stream.text_stream]

    async with connect(mode, url) as client:
        with Stopwatch() as watch:
            told = await at_once(mode != "sync", read if mode == "sync" else read_async, range(turns))
    check(["".join(pieces) for pieces in told] == [text_of(deltas)] * turns, "wrong text")
    return watch.seconds / deltas / turns


if __name__ == "__main__":
    serve(events, text)
