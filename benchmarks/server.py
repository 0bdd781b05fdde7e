"""The process that every side talks to: the local server, its relays, and an agent that each prompt directs."""

import asyncio
import json
import math
import threading
import time
from collections import Counter, deque
from urllib.parse import urlsplit

import model_api
import relays
from work import ROUND_TRIP, check, serve, text_of

from beeuni import Beeuni, InputRequiredError
from beeuni.testing import FastClock, Gate, LocalServer, Say, ScriptedAgent, Spend, Tool
from beeuni.testing._server import bus
from beeuni.testing._server.bus import HEARTBEAT_SECONDS

TOOL_OUTPUT = "tool output "
requests, by_client, replies_with_output, turns = Counter(), Counter(), Counter(), Counter()
requests_ever, released = Counter(), Gate()
waiting_to_end, received_by_client, last_received = deque(), Counter(), {}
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
        case {"until": "ended"}:
            waiting_to_end.append(gate := Gate())
            yield from _held(gate)
            yield Say(str(time.monotonic()))
        case {"step_cost": cost, "step_seconds": seconds}:
            while True:  # until it is aborted
                gate = Gate()
                asyncio.get_running_loop().call_later(seconds, gate.open)
                yield gate
                yield Spend(input=1, cost=cost)
                yield Tool("read")
        case {"ask": command}:
            yield Tool("bash", {"command": command}, ask=True)
            yield Say("done")
        case {"answer": answer}:
            yield Say(answer)


def _held(gate):
    turns["now"] += 1
    turns["most"] = max(turns["most"], turns["now"])
    yield gate
    turns["now"] -= 1


def _client_of(exchange):
    return next((clients[part] for part in exchange.path.split("/") if part in clients), None)


def _count(exchange):
    client = _client_of(exchange)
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
    origins["model"] = model_api.listen(server.rate_limit)
    return {"key": server.api_key, "project": server.project_id, "direct": f"http://127.0.0.1:{port}", **origins}


def connect():
    return Beeuni(api_key=server.api_key, base_url=server.base_url)


def sessions(count, messages=0, counted_as=None, boot=True):
    """Return the ids of new sessions, each with so many messages. `counted_as` names their client."""
    with connect() as client:
        made = [client.project(server.project_id).sessions.create() for _ in range(count)]
        for session in made if boot else ():
            clients[session.session_id] = clients[session.ensure_ready().sandbox_id] = counted_as
            if messages:
                check(len(session.run(json.dumps({"steps": messages - 2})).messages) == messages, "a short history")
        return [session.session_id for session in made]


def busy_sessions(count, counted_as=None):
    """Return the ids of sessions whose turns run until `end_turns`."""
    session_ids = sessions(count, counted_as=counted_as)
    with connect() as client:
        for session_id in session_ids:
            client.session(server.project_id, session_id).send(json.dumps({"until": "ended"}))
    return session_ids


def asking_sessions(count):
    """Return the id of each of so many sessions, and that of the ask at which its turn waits."""
    with connect() as client:
        return [(each, _leave_at_ask(client.session(server.project_id, each))) for each in sessions(count)]


def _leave_at_ask(session):
    try:
        session.run(json.dumps({"ask": "true"}))
    except InputRequiredError as error:
        return error.permissions[0].id


def end_turns(count=None, per_second=math.inf):
    began = time.monotonic()
    for index in range(count or len(waiting_to_end)):
        time.sleep(max(began + index / per_second - time.monotonic(), 0))
        waiting_to_end.popleft().open()


def limit(per_minute, speed=1):
    server.rate_limit.set(per_minute, clock=FastClock(speed))


def accelerate_heartbeats(speed):
    """A client on a fast clock would take a stream with the usual ones for dead."""
    bus.HEARTBEAT_SECONDS = HEARTBEAT_SECONDS / speed


def charged():
    """Return the requests that were admitted and refused since `limit`."""
    return server.rate_limit.admitted, server.rate_limit.refused


def running():
    """Lift the limit, and return how many sandboxes are not stopped."""
    limit(None)
    with connect() as client:
        return sum(info.status != "stopped" for info in client.project(server.project_id).sessions.list(page_size=200))


def billed():
    """Return what all sessions have cost, by the server's own count."""
    with connect() as client:
        listed = client.project(server.project_id).sessions.list()
        return sum(client.session(server.project_id, info.session_id).cost().total_cost for info in listed)


def set_harness(name):
    server.values.harness = name


def begin_outage(operations, session_ids):
    for operation in operations:
        server.faults.fail(operation, 503, times=None)
    server.faults.cut_stream(times=None)
    for session_id in session_ids:
        server.faults.emit(session_id, {"type": "server.heartbeat", "properties": {}})


def end_outage():
    server.faults.clear()


def received():
    """Return each client's requests so far. Unlike `tally`, this counts those that met a fault."""
    for exchange in reversed(log := server.received()):
        if exchange is last_received.get("exchange"):
            break
        received_by_client[_client_of(exchange)] += 1
    last_received["exchange"] = log[-1]
    return received_by_client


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
        serve(
            start,
            sessions,
            tally,
            release,
            downloads,
            sent_at,
            busy_sessions,
            asking_sessions,
            end_turns,
            limit,
            accelerate_heartbeats,
            charged,
            running,
            billed,
            set_harness,
            begin_outage,
            end_outage,
            received,
        )
