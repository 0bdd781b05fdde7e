"""The public calls whose work can grow with the input. Each returns how many items it read, which is checked."""

import json
import os

from work import Stopwatch, check, serve

from beeuni import Beeuni, TurnResult

PROJECT = os.environ["BEEUNI_PROJECT_ID"]


def on_transcript(url, session_id, messages):
    """Return the CPU seconds of each call, starting from a turn of so many messages."""
    with Beeuni(base_url=url) as client:
        session, seconds = client.session(PROJECT, session_id), {}
        result = _timed(seconds, "run", lambda: session.run(json.dumps({"steps": messages - 2})))
        stored = _timed(seconds, "result.to_dict", result.to_dict)
        for name, count in {
            "TurnResult.from_dict": lambda: len(TurnResult.from_dict(stored).messages),
            "wait": lambda: len(session.wait(result.receipt).messages),
            "poll": lambda: len(session.poll(result.receipt).result.messages),
            "history": lambda: len(session.history()),
        }.items():
            check(_timed(seconds, name, count) == messages, f"{name} lost messages")
        for name in ("messages", "pending", "transcript", "transcript_sync", "cost", "todos", "fork"):
            _timed(seconds, name, getattr(session, name))
        _timed(seconds, "send", lambda: session.send(json.dumps({"answer": "ok"})))
    return seconds


def on_output(url, session_id, size):
    with Beeuni(base_url=url) as client:
        session, seconds = client.session(PROJECT, session_id), {}
        prompt = json.dumps({"print": size})
        check(_timed(seconds, "run", lambda: session.run(prompt)).text == "done", "a wrong answer")
        check(len(_timed(seconds, "history", session.history)[1].parts[1].state.output) == size, "a cut output")

        def read_events():
            with session.stream() as events:
                session.send(prompt)
                return next(event for event in events if event.type == "session.idle")

        _timed(seconds, "stream", read_events)
    return seconds


def on_sessions(url, count):
    with Beeuni(base_url=url) as client:
        sessions, seconds = client.project(PROJECT).sessions, {}
        check(_timed(seconds, "sessions.list", lambda: len(list(sessions.list()))) == count, "lost sessions")
    return seconds


def _timed(seconds, name, call):
    with Stopwatch() as watch:
        result = call()
    seconds[f"`{name}`"] = watch.seconds
    return result


if __name__ == "__main__":
    serve(on_transcript, on_output, on_sessions)
