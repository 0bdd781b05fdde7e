"""The process that every side talks to: the local server, its relays, and an agent that each prompt directs."""

import asyncio
import json
import threading
import time
from collections import Counter
from urllib.parse import urlsplit

import relays
from work import ROUND_TRIP, check, serve, text_of

from beeuni import Beeuni
from beeuni.testing import Gate, LocalServer, Say, ScriptedAgent, Tool

TOOL_OUTPUT = "tool output "
requests, by_client, replies_with_output, turns = Counter(), Counter(), Counter(), Counter()
requests_ever, released = Counter(), Gate()
clients = {}  # by the id of a session or its sandbox


def script(prompt):
    match json.loads(prompt.text):
        case {"deltas": deltas, **rest}:
            # An open part is empty in the transcript, so the text can only come as deltas.
            gate = relays.held_turns[rest.get("turn", 0)] = Gate()
            yield Say(text_of(deltas, rest.get("turn", 0)), gate)
        case {"output": size, "answer": answer}:
            yield Tool("read", output=TOOL_OUTPUT.ljust(size, "x"))
            yield from _held(released)
            yield Say(answer)
        case {"steps": steps}:
            yield from (Tool("read") for _ in range(steps))
            yield Say("done")
        case {"print": size}:
            yield Tool("read", output="line\n" * (size // 5))
            yield Say("done")
        case {"hold": seconds, **rest}:
            gate = Gate()
            asyncio.get_running_loop().call_later(seconds, gate.open)
            yield from _held(gate)
            yield Say(rest.get("answer") or str(time.monotonic()))
        case {"answer": answer}:
            yield Say(answer)


def _held(gate):
    turns["now"] += 1
    turns["most"] = max(turns["most"], turns["now"])
    yield gate
    turns["now"] -= 1


def _count(exchange):
    client = next((clients[part] for part in exchange.path.split("/") if part in clients), None)
    requests[exchange.operation] += 1
    requests_ever[exchange.operation] += 1
    by_client[client] += 1
    replies_with_output[client] += TOOL_OUTPUT.encode() in exchange.reply


def start():
    loop, port = asyncio.new_event_loop(), urlsplit(server.base_url).port
    kinds = {
        "batched": (relays.rechunk, 64),
        "single": (relays.rechunk, 1),
        "paced": (relays.rechunk, relays.PACED),
        "far": (relays.delay, ROUND_TRIP),
        "near": (relays.delay, 0),
    }
    origins = {name: loop.run_until_complete(relays.listen(relay, port, how)) for name, (relay, how) in kinds.items()}
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return {"key": server.api_key, "project": server.project_id, "direct": f"http://127.0.0.1:{port}", **origins}


def sessions(count, messages=0, counted_as=None, boot=True):
    """Return the ids of new sessions, each with so many messages. `counted_as` names their client."""
    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        made = [client.project(server.project_id).sessions.create() for _ in range(count)]
        for session in made if boot else ():
            clients[session.session_id] = clients[session.ensure_ready().sandbox_id] = counted_as
            if messages:
                check(len(session.run(json.dumps({"steps": messages - 2})).messages) == messages, "a short history")
        return [session.session_id for session in made]


def tally():
    """Return the requests and the most turns that were held at once, since the last call, and the turns held now."""
    counted = {"requests": dict(requests), "by_client": dict(by_client)}
    requests.clear(), by_client.clear()
    return counted | {"at_once": turns.pop("most", 0), "now": turns["now"], "sessions": requests_ever["create_session"]}


def release():
    released.open()


def downloads():
    return replies_with_output


def sent_at():
    return relays.sent_at


if __name__ == "__main__":
    with LocalServer(ScriptedAgent(script), on_exchange=_count) as server:
        serve(start, sessions, tally, release, downloads, sent_at)
