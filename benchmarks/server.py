"""The process that every side talks to: the local server, its relays, and an agent that each prompt directs."""

import asyncio
import json
import threading
import time
from collections import Counter
from urllib.parse import urlsplit

import relays
from work import check, serve, text_of

from beeuni import Beeuni
from beeuni.testing import Gate, LocalServer, Say, ScriptedAgent, Tool

ADDED_LATENCY = 0.05
requests = Counter()
turns = Counter()


def script(prompt):
    match json.loads(prompt.text):
        case {"deltas": deltas}:
            # An open part is empty in the transcript, so the text can only come as deltas.
            relays.held_turns.append(gate := Gate())
            yield Say(text_of(deltas), gate)
        case {"steps": steps}:
            yield from (Tool("read") for _ in range(steps))
            yield Say("done")
        case {"hold": seconds, **rest}:
            gate = Gate()
            asyncio.get_running_loop().call_later(seconds, gate.open)
            turns["now"] += 1
            turns["most"] = max(turns["most"], turns["now"])
            yield gate
            turns["now"] -= 1
            yield Say(rest.get("answer") or str(time.monotonic()))
        case {"answer": answer}:
            yield Say(answer)


def start():
    loop, port = asyncio.new_event_loop(), urlsplit(server.base_url).port
    kinds = {"batched": (relays.rechunk, 64), "single": (relays.rechunk, 1), "distant": (relays.delay, ADDED_LATENCY)}
    origins = {name: loop.run_until_complete(relays.listen(relay, port, how)) for name, (relay, how) in kinds.items()}
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return {"key": server.api_key, "project": server.project_id, "direct": f"http://127.0.0.1:{port}", **origins}


def sessions(count, messages=0):
    """Return the ids of new, booted sessions, each with so many messages."""
    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        made = [client.project(server.project_id).sessions.create() for _ in range(count)]
        for session in made:
            session.ensure_ready()
            if messages:
                check(len(session.run(json.dumps({"steps": messages - 2})).messages) == messages, "a short history")
        return [session.session_id for session in made]


def tally():
    """Return the requests, and the most turns that were held at once, since the last call."""
    counted = {"requests": dict(requests), "at_once": turns.pop("most", 0)}
    requests.clear()
    return counted


if __name__ == "__main__":
    with LocalServer(ScriptedAgent(script), on_exchange=lambda sent: requests.update([sent.operation])) as server:
        serve(start, sessions, tally)
