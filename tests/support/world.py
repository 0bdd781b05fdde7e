"""A model of the service for the simulation, on virtual time. It shares no code with the local server."""

import heapq
import itertools
from collections import Counter
from datetime import UTC, datetime
from random import Random

from beeuni import Clock

EPOCH = 1_800_000_000
CHANGE = object()
"""A process yields this to sleep until a request, or another process, has changed something."""
BOOT_SECONDS = 3


class Refusal(Exception):
    """A reply that is no success. Its arguments are the status and the body."""


def missing_route():
    return Refusal(404, {"error": True, "message": "Not found", "status": 404})


class World(Clock):
    """Processes are generators that yield the seconds they sleep. `make_run` plays a row in the harness's dialect."""

    has_twin_asks = False
    """Whether two turns have had the same call parked. A late answer names the call, and so fits either."""

    def __init__(self, case, make_run):
        self.case, self.make_run, self.is_pi = case, make_run, case.kind != "OpenCode"
        self.root = "ses_pi" + "0" * 24 if self.is_pi and not case.began_on_opencode else "ses_root"
        self.time = 0.0
        self._agenda, self._parked, self._numbers, self._chances = [], [], itertools.count(1), {}
        self.transcripts, self.frozen = {self.root: []}, None
        self.saved, self.saved_at = {}, None
        self.statuses, self.asks, self.children, self.children_since = {}, {}, {}, {}
        self.rows, self.queue, self.held = {}, [], False
        self.running = self.listed_turn = self.last_ended = None
        self.failures, self.runs, self.resumes = [], [], []
        self.power, self.up, self.sandbox_id = "running", True, "sbx_0"
        """The session's status, whether its runtime answers, and where."""
        self.stopped_at = None
        self.came_back_at = self.worked_at = -1
        self.wakes = []
        """When a request has woken the sandbox."""
        self.proxy_fails_until = 0
        self.listener = None
        """The connection that takes the events."""
        self.requests = Counter()
        self._in_sandbox = []
        self.spawn_in_sandbox(self._deliver())

    def chance(self, subject):
        """Return the subject's own random numbers, so that a draw for one subject changes no other."""
        if subject not in self._chances:
            self._chances[subject] = Random(f"{self.case.seed} {subject}")
        return self._chances[subject]

    # Time

    def now(self):
        return self.time

    @property
    def ms(self):
        return (EPOCH + self.time) * 1000

    @property
    def timestamp(self):
        return datetime.fromtimestamp(EPOCH + self.time, UTC).isoformat()

    def spawn(self, process, delay=0):
        heapq.heappush(self._agenda, (self.time + delay, next(self._numbers), process))

    def spawn_in_sandbox(self, process, delay=0):
        """Start a process that a stop ends."""
        self._in_sandbox.append(process)
        self.spawn(process, delay)

    def changed(self):
        parked, self._parked = self._parked, []
        for process in parked:
            self.spawn(process)

    def advance(self, seconds, unless=()):
        """Let time pass, and stop early once `unless` has an item."""
        agenda, end = self._agenda, self.time + seconds
        while agenda and agenda[0][0] <= end and not unless:
            self.time, _, process = heapq.heappop(agenda)
            if (delay := next(process, None)) is CHANGE:
                self._parked.append(process)
            elif delay is not None:
                self.spawn(process, delay)
        if not unless:
            self.time = end

    def new_id(self, prefix):
        return f"{prefix}_{int(self.ms * 4096) % 2**48:012x}{next(self._numbers):014}"

    # Events

    def emit(self, kind, conversation=None, **properties):
        conversation = conversation or self.root
        if self.is_pi and conversation in self.children:  # it has a session of its own
            return
        if self.case.cut_rate and self.chance("cuts").random() < self.case.cut_rate:
            self.cut_stream()
        if self.listener is not None:
            self.listener.add({"type": kind, "properties": {"sessionID": conversation, **properties}})

    def cut_stream(self):
        self.listener = None
        self.changed()

    def set_status(self, kind, conversation=None, **details):
        conversation = conversation or self.root
        if kind == "idle":
            self.statuses.pop(conversation, None)
        else:
            self.statuses[conversation] = {"type": "busy"} if self.is_pi else {"type": kind, **details}
        self.emit("session.status", conversation, status={"type": kind, **details})
        if kind == "idle":
            self.emit("session.idle", conversation)

    def set_child(self, child, state):
        self.children[child], self.children_since[child] = state, self.timestamp
        self.worked_at = self.time

    def settle(self, ask_id, reply):
        if ask := self.asks.pop(ask_id, None):
            ask["reply"] = reply
            self.emit("permission.replied", ask["sessionID"], requestID=ask_id, reply=reply)
            self.changed()
        return ask

    # The inbox

    def store(self, key, message_id, text="", **more):
        """With `continues=(run, work)`, the row is the server's own and carries that run on."""
        if is_new := key not in self.rows:
            row = {"prompt_id": self.new_id("row"), "client_message_id": key, "message_id": message_id, "text": text}
            waited = bool(self.running or self.queue or not self.up)
            self.rows[key] = {**row, "state": "queued", "waited": waited, "stored_at": self.time, **more}
            self.queue.append(self.rows[key])
            self.boot()
        if self.rows[key] in self.queue:
            self.held = False
        self.changed()
        return self.rows[key], is_new

    def remove(self, row):
        self.queue.remove(row)
        del self.rows[row["client_message_id"]]

    def _deliver(self):
        while True:
            row = next((row for row in self.queue if row["state"] != "failed"), None)
            if row is None or self.held or not self.up:
                yield CHANGE
                continue
            run, work = self.run_of(row)
            self.runs += [] if work else [run]
            if run.plan.ending == "undeliverable" and not work:
                row["state"], run.outcome = "failed", "FAILED"
            else:
                yield from self._play(row, run, work)

    def run_of(self, row):
        return row.get("continues") or (self.make_run(row), None)

    def run_turn(self, run, work):
        return run.play(work)

    def _play(self, row, run, work):
        if row["waited"] or self.case.replaces_ids:
            row["message_id"] = self.new_id("msg")
        row["state"], run.message_id = "delivering", row["message_id"]
        self.running, self.listed_turn = run, {"message_id": run.message_id, "started_at": self.timestamp}
        yield 0 if work else run.random.choice([0, 0.05, 1])
        row["state"] = "queued"
        self.queue.remove(row)
        yield 0 if work else run.random.choice([0, 0.01, 2])
        reason = yield from self.run_turn(run, work)
        # pi saves the transcript before it reports the end, and OpenCode some time after.
        if self.is_pi:
            self.save()
        else:
            self.spawn_in_sandbox(self.save_later(), run.random.choice([0.1, 2]))
        self._log_end(reason)
        yield run.random.choice([0, 0.02, 0.5])

    def _log_end(self, reason):
        self.last_ended = {
            "message_id": self.listed_turn["message_id"],
            "end_reason": reason,
            "ended_at": self.timestamp,
        }
        if reason == "failed":
            self.failures.append(self.last_ended)
        self.running, self.worked_at = None, self.time

    @property
    def has_work(self):
        return bool(self.running) or any(row["state"] != "failed" for row in self.queue)

    def quiet_for(self, moment):
        """Return for how long before that moment nothing has been at work, if nothing has been since."""
        return 0 if self.has_work or "working" in self.children.values() else moment - self.worked_at

    def save(self):
        self.saved = {name: [message.copy() for message in messages] for name, messages in self.transcripts.items()}
        self.saved_at = self.timestamp

    def save_later(self):
        self.save()
        yield None

    # The sandbox

    def stop(self):
        """Some servers hold the inbox and abort the turn first. The others just cut the power."""
        if self.case.stop_aborts:
            self.held |= any(row["state"] == "queued" for row in self.queue)
            if run := self.running:
                run.is_stopped = True
                self.abort_root()
                for _ in range(3):
                    yield 1
        self._power_off()

    def _power_off(self):
        if self.up and self.chance("last copy").random() < 0.8:
            self.save()
        for process in self._in_sandbox:
            process.close()
        self._in_sandbox.clear()
        for run in self.runs:
            run.on_power_off()
        if self.running:
            self._log_end("runtime_gone")
        self.power, self.stopped_at = "stopped", self.time
        self.lose_runtime()

    def lose_runtime(self):
        self.up, self.listener, self.frozen = False, None, None
        self.statuses.clear()
        self.asks = {name: ask for name, ask in self.asks.items() if not self._is_in_this_sandbox(ask)}

    def was_away_since(self, moment):
        return not self.up or self.came_back_at >= moment

    def regain_runtime(self):
        self.up, self.came_back_at = True, self.time
        self.changed()

    def boot(self):
        if self.power == "stopped":
            self.power = "provisioning"
            self.spawn(self._finish_boot(), BOOT_SECONDS)

    def _finish_boot(self):
        self.power = "running"
        self.regain_runtime()
        self.spawn_in_sandbox(self._deliver())
        yield None

    def abort_root(self):
        if self.running and self.root in self.statuses:
            self.running.abort()
        self.changed()

    def _is_in_this_sandbox(self, ask):
        return not (self.is_pi and ask["sessionID"] != self.root)

    # The API

    def answer(self, operation, path, arguments):
        """Return the body of a success, or raise a `Refusal`. Each operation is a method."""
        self.requests[operation] += 1
        if path[1] == "p" and path[2] in self.children:
            return self._answer_in_childs_sandbox(operation, path, arguments)
        if path[1] == "p" and path[2] != self.sandbox_id:
            raise Refusal(404, {"error": "sandbox not found"})
        if path[1] == "p" and not self.up:
            raise Refusal(503, {"error": "sandbox runtime not ready", "code": "runtime_not_ready"})
        if not hasattr(self, operation):
            raise missing_route()
        was_off = self.power == "stopped"
        body = getattr(self, operation)(path, **arguments)
        if was_off and self.power != "stopped" and operation != "answer_ask":  # an answer is meant to wake it
            self.wakes.append(self.time)
        return body

    def _answer_in_childs_sandbox(self, operation, path, arguments):
        """It has only asks."""
        if operation == "list_permissions":
            return [ask for ask in self.asks.values() if ask["sessionID"] == path[2]]
        if operation == "list_messages":
            return {"messages": [], "has_more": False}
        if operation == "get_statuses":
            return {path[2]: {"type": "busy"}} if self.children[path[2]] == "working" else {}
        if operation in ("get_health", "list_questions", "answer_permission"):
            return getattr(self, operation)(path, **arguments)
        raise missing_route()

    def create_prompt(self, path, client_message_id, message_id, parts, **_):
        row, is_new = self.store(client_message_id, message_id, parts[0]["text"])
        if is_new and is_placeholder(row) and self.case.proxy_fails_for:
            self.proxy_fails_until = self.time + self.case.proxy_fails_for
        return {**self.listed(row), "deduped": not is_new}

    def list_prompts(self, path):
        rows = [self.listed(row) for row in self.queue if not row.get("hidden")]
        return {"prompts": rows, "observed_at": self.timestamp}

    def hold_prompts(self, path, held):
        self.held = held
        self.changed()
        return self.list_prompts(path)

    def delete_prompt(self, path):
        row = next((row for row in self.rows.values() if row["prompt_id"] == path[-1]), None)
        if row not in self.queue or row["state"] == "delivering":
            raise Refusal(409 if row else 404, {"error": "gone"})
        self.remove(row)
        return {"removed": {**self.listed(row), "parts": []}}

    def get_turns(self, path):
        turns = [self.listed_turn] if self.running else []
        return {"turns": turns, "last_ended": self.last_ended, "recent_failures": self.failures}

    def get_session(self, path):
        status = self.power if path[-1] == "s" else "running"
        return {
            "session_id": path[-1],
            "project_id": "p",
            "status": status,
            "metadata": {},
            "runtime_session_id": self.root,
        }

    def list_sessions(self, path, parent, limit):
        common = {"project_id": "p", "status": "running", "parent_session_id": "s", "metadata": {"notify_parent": True}}
        return [
            {**common, "session_id": child, "working": {"state": state, "since": self.children_since[child]}}
            for child, state in self.children.items()
            if parent == "s" and self.is_pi
        ]

    def stop_session(self, path):
        reply = {"ok": True, "session_id": path[-2], "status": "stopped"}
        if path[-2] != "s":
            self.set_child(path[-2], "idle")
            return reply
        if self.power != "running":
            raise Refusal(409, {"error": "not active", "status": self.power})
        stopping = self.stop()
        if delay := next(stopping, None):
            self.spawn(stopping, delay)
        return {**reply, "status": "stopping"} if delay else reply

    def start_session(self, path, **_):
        is_child = path[-2] != "s"
        if not is_child:
            self.boot()
        return {
            "stage": "ready" if self.up or is_child else "starting",
            "retriable": True,
            "runtime_session_id": self.root,
            "sandbox": {"external_id": path[-2] if is_child else self.sandbox_id},
            **({"capabilities": self.capabilities} if self.case.lists_capabilities else {}),
        }

    def get_health(self, path):
        return {"harness": {"id": "pi" if self.is_pi else "opencode"}, "capabilities": self.capabilities}

    @property
    def capabilities(self):
        return ["session.subagents"] + ([] if self.is_pi else ["session.rewind"])

    def get_transcript(self, path, shape, limit, before=None, child=None):
        if self.saved_at is None or path[-2] != "s":
            return {"available": False, "complete": False, "source": "none", "messages": [], "message_count": 0}
        messages, has_more = page_of(self.saved.get(child or self.root, []), limit, before)
        return {
            "available": True,
            "complete": not has_more,
            "source": "mirror",
            "captured_at": self.saved_at,
            "messages": messages,
            "message_count": len(messages),
            "next_cursor": messages[0]["info"]["id"] if has_more else None,
        }

    def get_statuses(self, path):
        return dict(self.statuses)

    def get_snapshot(self, path):
        if not self.case.has_snapshot:
            raise missing_route()
        asks = list(filter(self._is_in_this_sandbox, self.asks.values()))
        sections = {"statuses": self.statuses, "permissions": asks, "questions": []}
        return {name: {"known": True, "value": value} for name, value in sections.items()}

    def list_messages(self, path, limit, before=None):
        messages = (
            self.frozen if path[-1] == self.root and self.frozen is not None else self.transcripts.get(path[-1], [])
        )
        messages, has_more = page_of(messages, limit, before)
        return {"messages": messages, "has_more": has_more}

    def list_permissions(self, path):
        if self.hides_asks:
            raise Refusal(400, {"error": "Expected JSON value, got undefined"})
        return list(filter(self._is_in_this_sandbox, self.asks.values()))

    @property
    def hides_asks(self):
        return any(ask["permission"] == "glob" for ask in self.asks.values()) and not self.is_pi

    def list_questions(self, path):
        return []

    def answer_permission(self, path, reply, message=None):
        if not (ask := self.settle(path[-2], "corrected" if message else reply)):
            raise Refusal(404, {"error": "not found"})
        if reply == "reject" and not self.is_pi:
            for other in list(self.asks.values()):
                if other["sessionID"] == ask["sessionID"]:
                    self.settle(other["id"], "reject")
        return True

    def abort_conversation(self, path):
        if path[-2] == self.root:
            self.abort_root()
        if not self.is_pi:  # the runtime also cancels what runs in the background
            self.children.update({child: "aborted" for child in self.children if path[-2] in (self.root, child)})
        self.changed()
        return True

    def listed(self, row):
        listed = {name: row[name] for name in ("prompt_id", "client_message_id", "message_id", "text", "state")}
        if row["state"] != "queued" or row not in self.queue:
            return listed
        if self.held or self.running:
            return listed | {"state": "waiting", "reason": "held" if self.held else "turn_active"}
        return listed | {"reason": "runtime_unreachable" if self.power == "stopped" else None}


def is_placeholder(row):
    """Whether the SDK has stored this in place of a deleted prompt, as it asked for that one's id."""
    return row["text"].startswith("[withdrawn]")


def page_of(messages, limit, before):
    """Return the newest messages before that one, and whether there are older ones."""
    end = len(messages)
    if before:
        end = next((index for index, message in enumerate(messages) if message.info["id"] == before), 0)
    return [message.to_dict() for message in messages[max(end - limit, 0) : end]], end > limit


class Message:
    """One message of a transcript. Its dicts are replaced and never changed, so a copy of it is cheap."""

    def __init__(self, info, parts=()):
        self.info, self.parts = info, dict(parts)

    def copy(self):
        return Message(self.info, self.parts)

    def update(self, **changes):
        self.info = {**self.info, **changes}

    def put(self, part):
        self.parts[part["id"]] = part

    def to_dict(self):
        return {"info": self.info, "parts": list(self.parts.values())}
