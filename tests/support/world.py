"""A model of the service for the simulation, on virtual time. It shares no code with the local server."""

import copy
import heapq
import itertools

from beeuni import ApiError, Clock, NotFoundError, models
from beeuni._core.decode import read_payload

ROOT = "ses_root"
ABORTED = {"name": "MessageAbortedError", "data": {"message": "Aborted"}}
PROVIDER_ERROR = {"name": "APIError", "data": {"message": "Unauthorized"}}


class World(Clock):
    """Processes are generators that yield the seconds they sleep."""

    def __init__(self, random):
        self.random = random
        self.time = 0.0
        self._agenda, self._numbers = [], itertools.count()
        self.transcript, self.frozen = [], None
        self.busy, self.asks = set(), {}
        self.rows, self.queue, self.held = {}, [], False
        self.running = self.last_ended = None
        self.failures, self.runs = [], []
        self.up, self.sandbox_id, self.replaces_ids = True, "sbx_0", False
        self.listener = None
        self.plan_for = None
        self.spawn(self._deliver())

    def now(self):
        return self.time

    def spawn(self, process, delay=0):
        heapq.heappush(self._agenda, (self.time + delay, next(self._numbers), process))

    def advance(self, seconds, until=lambda: False):
        end = self.time + seconds
        while self._agenda and self._agenda[0][0] <= end:
            if until():
                return
            self.time, _, process = heapq.heappop(self._agenda)
            if (delay := next(process, None)) is not None:
                self.spawn(process, delay)
        self.time = self.time if until() else end

    def new_id(self, prefix):
        return f"{prefix}_{self.random.getrandbits(48):012x}{next(self._numbers):014}"

    def emit(self, kind, conversation=ROOT, **properties):
        if self.listener is not None:
            event = {"type": kind, "properties": {"sessionID": conversation, **copy.deepcopy(properties)}}
            self.listener.append(read_payload(event))

    def set_status(self, status, conversation=ROOT):
        (self.busy.discard if status == "idle" else self.busy.add)(conversation)
        self.emit("session.status", conversation, status={"type": status})
        if status == "idle":
            self.emit("session.idle", conversation)

    # The inbox

    def store(self, key, message_id):
        if is_new := key not in self.rows:
            row = {"prompt_id": self.new_id("row"), "client_message_id": key, "message_id": message_id}
            self.rows[key] = {**row, "state": "queued", "waited": bool(self.running or self.queue)}
            self.queue.append(self.rows[key])
        if self.rows[key] in self.queue:
            self.held = False
        return self.rows[key], is_new

    def remove(self, row):
        self.queue.remove(row)
        del self.rows[row["client_message_id"]]

    def _deliver(self):
        while True:
            row = next((row for row in self.queue if row["state"] != "failed"), None)
            if row is None or self.held or not self.up:
                yield 0.2
                continue
            plan = self.plan_for(row)
            if plan.ending == "undeliverable":
                row["state"] = "failed"
                continue
            if row["waited"] or self.replaces_ids:
                row["message_id"] = self.new_id("msg")
            row["state"], self.running = "delivering", Run(self, row, plan)
            self.runs.append(self.running)
            yield self.random.choice([0, 0.05, 1])
            row["state"] = "queued"
            self.queue.remove(row)
            yield self.random.choice([0, 0.01, 2])
            reason = yield from self.running.play()
            self.last_ended = {"message_id": row["message_id"], "end_reason": reason}
            if reason == "failed":
                self.failures.append(self.last_ended)
            self.running = None
            yield self.random.choice([0, 0.02, 0.5])

    # The API

    def answer(self, call):
        path, body = call.kwargs["url"].split("/"), call.kwargs.get("json")
        if path[1] == "p" and path[2] != self.sandbox_id:
            raise NotFoundError("sandbox not found", status=404, endpoint="/p/")
        if path[1] == "p" and not self.up:
            raise ApiError("sandbox runtime not ready", status=503, code="runtime_not_ready", endpoint="/p/")
        match call.operation:
            case "create_prompt":
                row, is_new = self.store(body["client_message_id"], body["message_id"])
                return models.PromptAccepted.from_dict(
                    {**(self._listed(row) if row in self.queue else row), "deduped": not is_new}
                )
            case "list_prompts":
                return models.Inbox.from_dict({"prompts": [self._listed(row) for row in self.queue]})
            case "delete_prompt":
                row = next((row for row in self.queue if row["prompt_id"] == path[-1]), None)
                if row is None or row["state"] == "delivering":
                    raise ApiError(
                        "gone", status=409 if any(path[-1] == r["prompt_id"] for r in self.rows.values()) else 404
                    )
                return self.remove(row)
            case "get_turns":
                turns = [{"message_id": self.running.row["message_id"]}] if self.running else []
                log = {"turns": turns, "last_ended": self.last_ended, "recent_failures": self.failures}
                return models.TurnLog.from_dict(log)
            case "get_session":
                return models.SessionInfo(session_id="s", project_id="p", status="running", metadata={})
            case "start_session":
                start = {"retriable": True, "runtime_session_id": ROOT, "sandbox": {"external_id": self.sandbox_id}}
                return models.StartResult.from_dict({"stage": "ready" if self.up else "starting", **start})
            case "get_statuses":
                return {conversation: models.Status(type="busy") for conversation in self.busy}
            case "list_messages":
                return self._page(path[-1], **call.kwargs["params"])
            case "list_permissions":
                return [models.PermissionAsk.from_dict(ask) for ask in self.asks.values()]
            case "list_questions":
                return []
            case "answer_permission":
                if not self.settle(path[-2], body["reply"]):
                    raise NotFoundError("not found", status=404)
                return True
            case "abort_conversation":
                if self.running and ROOT in self.busy:
                    self.running.aborted = True
                return True
        raise AssertionError(call.operation)

    def settle(self, ask_id, reply):
        if ask := self.asks.pop(ask_id, None):
            ask["reply"] = reply
            self.emit("permission.replied", ask["sessionID"], requestID=ask_id, reply=reply)
        return ask

    def _listed(self, row):
        if row["state"] == "queued" and (self.held or self.running):
            return {**row, "state": "waiting", "reason": "held" if self.held else "turn_active"}
        return row

    def _page(self, conversation, limit, before=None):
        messages = [] if conversation != ROOT else self.transcript if self.frozen is None else self.frozen
        ids = [message["info"]["id"] for message in messages]
        end = len(ids) if before is None else ids.index(before) if before in ids else 0
        return models.MessagePage.from_dict({"messages": messages[max(end - limit, 0) : end], "has_more": end > limit})


class Run:
    """One delivery of a prompt. `plan.steps` holds words, and `plan.ending` says how it ends."""

    def __init__(self, world, row, plan):
        self.world, self.row, self.plan = world, row, plan
        self.aborted, self.began, self.lasted = False, world.time, 0
        self.texts, self.asks, self.answer = [], [], None

    def play(self):
        world, ending = self.world, self.plan.ending
        if ending == "unknown agent":
            world.emit("session.error", error={"name": "UnknownError", "data": {"message": "Agent not found"}})
            return "failed"
        yield from self.add_prompt(self.row["message_id"], {"type": "text", "text": "the same text every time"})
        if ending == "unknown model":
            world.emit("session.error", error={"name": "UnknownError", "data": {"message": "Model not found"}})
            world.set_status("idle")
            return "failed"
        yield world.random.choice([0, 0.3])
        world.set_status("busy")
        self.begin_step()
        for word in self.plan.steps:
            yield from getattr(self, word)()
            if self.aborted:
                return (yield from self.fail(ABORTED))
        yield 0.5
        if self.aborted:
            return (yield from self.fail(ABORTED))
        if ending in ("killed", "redelivered", "continued"):
            return (yield from self.die())
        if ending in ("error", "aborted"):
            yield from self.say()
            return (yield from self.fail(ABORTED if ending == "aborted" else PROVIDER_ERROR))
        return (yield from self.conclude(ending))

    def conclude(self, ending):
        world = self.world
        if ending == "declined":
            yield from self.call_tool(ROOT, refused=True)
        else:
            if self.plan.lags:
                world.frozen = copy.deepcopy(world.transcript)
            yield from self.say()
            self.answer = "".join(part["text"] for part in self.step["parts"] if part["type"] == "text")
            self.update(self.step, finish="length" if ending == "length" else "stop", time={"completed": 1})
        yield world.random.choice([0, 0.01, 0.2])
        world.set_status("idle")
        self.lasted = world.time - self.began
        world.spawn(self.thaw(), 2)
        return "completed"

    def thaw(self):
        if self.plan.lags:
            self.world.frozen = None
        yield None

    def fail(self, error):
        self.world.emit("session.error", error=error)
        self.world.set_status("idle")
        yield self.world.random.choice([0.02, 0.5])
        self.update(self.step, error=error, time={"completed": 1})
        self.world.set_status("idle")
        return "completed" if error is ABORTED else "failed"

    def die(self):
        world = self.world
        yield from self.say(abandon=True)
        world.up, world.listener, world.frozen = False, None, None
        world.busy.clear()
        world.asks.clear()
        yield world.random.uniform(0.1, 20)
        world.up = True
        yield world.random.uniform(0, 6)
        if self.plan.ending == "redelivered":
            self.plan.ending, self.row["waited"] = "answer", True
            world.queue.insert(0, self.row)
        elif self.plan.ending == "continued":
            yield from self.add_prompt(world.new_id("msg"), {"type": "text", "text": "[auto-recovery] Go on."})
            world.set_status("busy")
            self.begin_step()
            return (yield from self.conclude("answer"))
        return "runtime_gone"

    # Steps

    def say(self, kind="text", *, abandon=False):
        world, random = self.world, self.world.random
        chunks = [f"<{world.new_id(kind)[-6:]}>" for _ in range(random.randint(1, 4))]
        place = {"messageID": self.step["info"]["id"], "partID": world.new_id("prt"), "field": "text"}
        early = random.random() < 0.1
        if early:
            world.emit("message.part.delta", delta=chunks[0], **place)
        part = self.add_part(self.step, id=place["partID"], type=kind, text="", time={"start": 1})
        for chunk in chunks[early:]:
            yield random.choice([0, 0.02, 0.3, 3])
            world.emit("message.part.delta", delta=chunk, **place)
        if not abandon:
            yield random.choice([0, 0.1])
            self.change(part, text="".join(chunks), time={"start": 1, "end": 2})
            self.texts += chunks if kind == "text" and not self.step["info"].get("summary") else []

    def think(self):
        yield from self.say("reasoning")

    def retry(self):
        yield from self.say(abandon=True)
        self.world.set_status("retry")
        yield self.world.random.choice([0.5, 20])
        self.world.set_status("busy")

    def tool(self):
        yield from self.call_tool(None)

    def ask(self):
        yield from self.call_tool(ROOT)

    def subagent(self):
        yield from self.call_tool(self.world.new_id("ses"))

    def compact(self):
        self.update(self.step, finish="stop", time={"completed": 1})
        yield self.world.random.choice([0, 1])
        yield from self.add_prompt(self.world.new_id("msg"), {"type": "compaction", "auto": True})
        self.begin_step(summary=True)
        yield from self.say()
        self.update(self.step, finish="stop", time={"completed": 1})
        yield from self.add_prompt(self.world.new_id("msg"), {"type": "text", "text": "Continue", "synthetic": True})
        self.begin_step()

    def call_tool(self, asker, *, refused=False):
        world = self.world
        child = asker if asker != ROOT else None
        state = {"status": "running", "metadata": {"sessionId": child} if child else {}}
        if child:
            world.emit("session.created", child, info={"id": child, "parentID": ROOT})
            world.set_status("busy", child)
        part = self.add_part(self.step, id=world.new_id("prt"), type="tool", tool="bash", callID="c", state=state)
        if asker:
            source = {"messageID": world.new_id("msg") if child else part["messageID"], "callID": "c"}
            ask = {"id": world.new_id("per"), "sessionID": asker, "tool": source, "patterns": []}
            ask["permission"] = "forbidden" if refused else "bash"
            world.asks[ask["id"]] = ask
            self.asks.append(ask["id"])
            world.emit("permission.asked", asker, **ask)
            while "reply" not in ask and not self.aborted:
                yield 1
                if not self.plan.is_ours:
                    world.settle(ask["id"], "once")
        yield world.random.choice([0, 0.1, 8])
        if child:
            world.set_status("idle", child)
        outcome = {"status": "error", "error": "The user rejected permission"} if refused else {"status": "completed"}
        self.change(part, state={**state, **outcome})
        self.update(self.step, finish=world.random.choice(["tool-calls", "stop"]), time={"completed": 1})
        if not refused:
            yield world.random.choice([0, 0.1])
            self.begin_step()

    # The transcript

    def add_prompt(self, message_id, part):
        self.prompt = self.add_message(id=message_id, role="user")
        yield self.world.random.choice([0, 0.1])
        self.add_part(self.prompt, id=self.world.new_id("prt"), **part)

    def begin_step(self, **info):
        parent = self.prompt["info"]["id"]
        self.step = self.add_message(id=self.world.new_id("msg"), role="assistant", parentID=parent, **info)

    def add_message(self, **info):
        self.world.transcript.append({"info": {"sessionID": ROOT, "time": {}}, "parts": []})
        self.update(self.world.transcript[-1], **info)
        return self.world.transcript[-1]

    def update(self, message, **changes):
        message["info"].update(changes)
        self.world.emit("message.updated", info=message["info"])

    def add_part(self, message, **fields):
        message["parts"].append({"sessionID": ROOT, "messageID": message["info"]["id"]})
        self.change(message["parts"][-1], **fields)
        return message["parts"][-1]

    def change(self, part, **changes):
        part.update(changes)
        self.world.emit("message.part.updated", part=part)
