"""The anthropic SDK's side. Each function returns CPU seconds for one delta."""

from contextlib import asynccontextmanager

import anthropic
from anthropic.types import RawContentBlockDeltaEvent
from work import Stopwatch, check, done, serve, text_of

REQUEST = {"model": "none", "messages": [{"role": "user", "content": "Count."}]}


@asynccontextmanager
async def connect(mode, url):
    client = (anthropic.AsyncAnthropic if mode == "async" else anthropic.Anthropic)(api_key="none", base_url=url)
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


async def text(mode, url, deltas):
    async with connect(mode, url) as client:
        with Stopwatch() as watch:
            if mode == "async":
                async with client.messages.stream(**REQUEST, max_tokens=deltas) as stream:
                    told = [text async for text in stream.text_stream]
            else:
                with client.messages.stream(**REQUEST, max_tokens=deltas) as stream:
                    told = list(stream.text_stream)
    check("".join(told) == text_of(deltas), "wrong text")
    return watch.seconds / deltas


if __name__ == "__main__":
    serve(events, text)
