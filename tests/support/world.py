"""A model of the service for the simulation, on virtual time. It shares no code with the local server."""

import heapq
import itertools
from datetime import UTC, datetime

from beeuni import ApiError, Clock, NotFoundError
from beeuni_client import models
from beeuni_client.models.event_envelope import read_payload

ROOT = "ses_root"
EPOCH = 1_800_000_000
CHANGE = object()
"""A process yields this to sleep until a request, or another process, has changed something."""


class World(Clock):
    """Processes are generators that yield the seconds they sleep. `make_run` plays a row in the harness's dialect."""

    def __init__(self, random, is_pi, make_run):
        self.random, self.is_pi, self.make_run = random, is_pi, make_run
        self.time = 0.0
        self._agenda, self._parked, self._numbers = [], [], itertools.count(1)
        self.transcripts, self.frozen = {ROOT: []}, None
        self.statuses, self.asks, self.children = {}, {}, {}
        self.rows, self.queue, self.held = {}, [], False
        self.running = self.last_ended = None
        self.failures, self.runs, self.resumes = [], [], []
        self.up, self.sandbox_id, self.replaces_ids = True, "sbx_0", False
        self.listener = None
        """The connection that takes the events."""
        self.cut_rate = 0
        """The chance that it is cut in place of an event."""
        self.spawn(self._deliver())

    def now(self):
        return self.time

    @property
    def ms(self):
        return (EPOCH + self.time) * 1000

    def spawn(self, process, delay=0):
        heapq.heappush(self._agenda, (self.time + delay, next(self._numbers), process))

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
        return f"{prefix}_{self.random.getrandbits(48):012x}{next(self._numbers):014}"

    def emit(self, kind, conversation=ROOT, **properties):
        if self.is_pi and conversation in self.children:  # it has a session of its own
            return
        if self.listener is not None and self.cut_rate and self.random.random() < self.cut_rate:
            self.listener = None
            self.changed()
        if self.listener is not None:
            self.listener.add(read_payload({"type": kind, "properties": {"sessionID": conversation, **properties}}))

    def set_status(self, kind, conversation=ROOT, **details):
        if kind == "idle":
            self.statuses.pop(conversation, None)
        else:
            self.statuses[conversation] = (
                models.Status(type="busy") if self.is_pi else models.Status(type=kind, **details)
            )
        self.emit("session.status", conversation, status={"type": kind, **details})
        if kind == "idle":
            self.emit("session.idle", conversation)

    # The inbox

    def store(self, key, message_id, text="", **more):
        """With `continues=(run, work)`, the row is the server's own and carries that run on."""
        if is_new := key not in self.rows:
            row = {"prompt_id": self.new_id("row"), "client_message_id": key, "message_id": message_id, "text": text}
            self.rows[key] = {**row, "state": "queued", "waited": bool(self.running or self.queue), **more}
            self.queue.append(self.rows[key])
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
            run, work = row.get("continues") or (self.make_run(row), None)
            if run.plan.ending == "undeliverable":
                row["state"], run.outcome = "failed", "FAILED"
                self.runs.append(run)
                continue
            if row["waited"] or self.replaces_ids:
                row["message_id"] = self.new_id("msg")
            row["state"], self.running, run.message_id = "delivering", run, row["message_id"]
            self.runs += [] if work else [run]
            yield 0 if work else self.random.choice([0, 0.05, 1])
            row["state"] = "queued"
            self.queue.remove(row)
            yield 0 if work else self.random.choice([0, 0.01, 2])
            reason = yield from run.play(work)
            self.last_ended = {"message_id": run.message_id, "end_reason": reason}
            if reason == "failed":
                self.failures.append(self.last_ended)
            self.running = None
            yield self.random.choice([0, 0.02, 0.5])

    # The API

    def answer(self, call):
        path = call.kwargs["url"].split("/")
        if path[1] == "p" and path[2] in self.children:  # a subagent's own sandbox, which has only asks
            if call.operation == "list_permissions":
                return [
                    models.PermissionAsk.from_dict(ask) for ask in self.asks.values() if ask["sessionID"] == path[2]
                ]
        elif path[1] == "p" and path[2] != self.sandbox_id:
            raise NotFoundError("sandbox not found", status=404, endpoint="/p/")
        elif path[1] == "p" and not self.up:
            raise ApiError("sandbox runtime not ready", status=503, code="runtime_not_ready", endpoint="/p/")
        return getattr(self, call.operation)(path, **(call.kwargs.get("json") or call.kwargs.get("params") or {}))

    def create_prompt(self, path, client_message_id, message_id, parts, **_):
        row, is_new = self.store(client_message_id, message_id, parts[0]["text"])
        return models.PromptAccepted.from_dict({**self._listed(row), "deduped": not is_new})

    def list_prompts(self, path):
        rows = [models.QueuedPrompt.from_dict(self._listed(row)) for row in self.queue if not row.get("hidden")]
        return models.Inbox(prompts=rows, observed_at=datetime.fromtimestamp(EPOCH + self.time, UTC))

    def delete_prompt(self, path):
        row = next((row for row in self.rows.values() if row["prompt_id"] == path[-1]), None)
        if row not in self.queue or row["state"] == "delivering":
            raise ApiError("gone", status=409 if row else 404)
        self.remove(row)

    def get_turns(self, path):
        turns = [{"message_id": self.running.message_id}] if self.running else []
        return models.TurnLog.from_dict(
            {"turns": turns, "last_ended": self.last_ended, "recent_failures": self.failures}
        )

    def get_session(self, path):
        return models.SessionInfo(session_id="s", project_id="p", status="running", metadata={})

    def list_sessions(self, path, parent, limit):
        common = {"project_id": "p", "status": "running", "parent_session_id": "s", "metadata": {"notify_parent": True}}
        return [
            models.SessionInfo.from_dict({**common, "session_id": child, "working": {"state": state}})
            for child, state in self.children.items()
            if parent == "s"
        ]

    def stop_session(self, path):
        self.children[path[-2]] = "idle"
        return models.StopResult.from_dict({"ok": True, "session_id": path[-2], "status": "stopped"})

    def start_session(self, path, **_):
        return {
            "stage": "ready" if self.up else "starting",
            "retriable": True,
            "runtime_session_id": ROOT,
            "sandbox": {"external_id": self.sandbox_id if path[-2] == "s" else path[-2]},
            "capabilities": ["session.subagents"] + ([] if self.is_pi else ["session.rewind"]),
        }

    def get_statuses(self, path):
        return dict(self.statuses)

    def get_snapshot(self, path):
        statuses = {name: status.to_dict() for name, status in self.statuses.items()}
        asks = [ask for ask in self.asks.values() if not (self.is_pi and ask["sessionID"] != ROOT)]
        sections = {"statuses": statuses, "permissions": asks, "questions": []}
        return models.Snapshot.from_dict({name: {"known": True, "value": value} for name, value in sections.items()})

    def list_messages(self, path, limit, before=None):
        messages = self.frozen if path[-1] == ROOT and self.frozen is not None else self.transcripts.get(path[-1], [])
        end = len(messages)
        if before:
            end = next((index for index, message in enumerate(messages) if message.info["id"] == before), 0)
        page = [message.read() for message in messages[max(end - limit, 0) : end]]
        return models.MessagePage(messages=page, has_more=end > limit)

    def list_permissions(self, path):
        if any(ask["permission"] == "glob" for ask in self.asks.values()) and not self.is_pi:
            raise ApiError("Expected JSON value, got undefined", status=400)
        in_this_sandbox = (ask for ask in self.asks.values() if not (self.is_pi and ask["sessionID"] != ROOT))
        return [models.PermissionAsk.from_dict(ask) for ask in in_this_sandbox]

    def list_questions(self, path):
        return []

    def answer_permission(self, path, reply, message=None):
        if not (ask := self.settle(path[-2], "corrected" if message else reply)):
            raise NotFoundError("not found", status=404)
        if reply == "reject" and not self.is_pi:
            for other in list(self.asks.values()):
                if other["sessionID"] == ask["sessionID"]:
                    self.settle(other["id"], "reject")
        return True

    def abort_conversation(self, path):
        if path[-2] == ROOT and self.running and ROOT in self.statuses:
            self.running.abort()
        if not self.is_pi:  # the runtime also cancels what runs in the background
            self.children.update({child: "aborted" for child in self.children if path[-2] in (ROOT, child)})
        self.changed()
        return True

    def settle(self, ask_id, reply):
        if ask := self.asks.pop(ask_id, None):
            ask["reply"] = reply
            self.emit("permission.replied", ask["sessionID"], requestID=ask_id, reply=reply)
            self.changed()
        return ask

    def _listed(self, row):
        listed = {name: value for name, value in row.items() if name != "continues"}
        if row["state"] == "queued" and (self.held or self.running) and row in self.queue:
            listed |= {"state": "waiting", "reason": "held" if self.held else "turn_active"}
        return listed


class Message:
    """One message of a transcript. Its dicts are replaced and never changed, so a copy of it is cheap."""

    def __init__(self, info, parts=()):
        self.info, self.parts, self._model = info, dict(parts), None

    def copy(self):
        return Message(self.info, self.parts)

    def update(self, **changes):
        self.info, self._model = {**self.info, **changes}, None

    def put(self, part):
        self.parts[part["id"]], self._model = part, None

    def read(self):
        self._model = self._model or models.Message.from_dict({"info": self.info, "parts": list(self.parts.values())})
        return self._model
