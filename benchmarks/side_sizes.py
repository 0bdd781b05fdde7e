"""The public calls whose work can grow with the input. Each returns how many items it read, which is checked."""

import json

from side_beeuni import PROJECT, connect
from work import Stopwatch, check, done, serve

from beeuni import TurnResult


async def on_transcript(mode, url, session_id, messages):
    """Return the CPU seconds of each call, starting from a turn of so many messages."""
    async with connect(mode, url) as client:
        session, seconds = client.session(PROJECT, session_id), {}
        result = await _timed(seconds, "run", session.run, json.dumps({"steps": messages - 2}))
        stored = await _timed(seconds, "result.to_dict", result.to_dict)
        read = [
            (await _timed(seconds, "TurnResult.from_dict", TurnResult.from_dict, stored)).messages,
            (await _timed(seconds, "wait", session.wait, result.receipt)).messages,
            (await _timed(seconds, "poll", session.poll, result.receipt)).result.messages,
            await _timed(seconds, "history", session.history),
        ]
        check([len(each) for each in read] == [messages] * 4, "lost messages")
        for name in ("messages", "pending", "transcript", "transcript_sync", "cost", "todos", "fork"):
            await _timed(seconds, name, getattr(session, name))
        await _timed(seconds, "send", session.send, json.dumps({"answer": "ok"}))
    return seconds


async def on_output(mode, url, session_id, size):
    def read_events():
        with session.stream() as events:
            session.send(prompt)
            return next(event for event in events if event.type == "session.idle")

    async def read_events_async():
        async with session.stream() as events:
            await session.send(prompt)
            while (await anext(events)).type != "session.idle":
                pass

    async with connect(mode, url) as client:
        session, seconds, prompt = client.session(PROJECT, session_id), {}, json.dumps({"print": size})
        check((await _timed(seconds, "run", session.run, prompt)).text == "done", "a wrong answer")
        check(len((await _timed(seconds, "history", session.history))[1].parts[1].state.output) == size, "a cut output")
        await _timed(seconds, "stream", read_events_async if mode == "async" else read_events)
    return seconds


async def on_sessions(mode, url, count):
    async def read_all():
        listed = client.project(PROJECT).sessions.list()
        return [each async for each in listed] if mode == "async" else list(listed)

    async with connect(mode, url) as client:
        seconds = {}
        check(len(await _timed(seconds, "sessions.list", read_all)) == count, "lost sessions")
    return seconds


async def _timed(seconds, name, call, *arguments):
    with Stopwatch() as watch:
        result = await done(call(*arguments))
    seconds[f"`{name}`"] = watch.seconds
    return result


if __name__ == "__main__":
    serve(on_transcript, on_output, on_sessions)
