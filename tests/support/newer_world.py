"""The newer service in the simulation: prompts steer, asks park, and a log takes the saved transcript's place."""

from datetime import UTC, datetime
from itertools import combinations

from support.runs import STEP_COST
from support.world import Refusal, World, missing_route

PARK_SECONDS = 180
SAVE_SECONDS = 3
CAPABILITIES = ["session.subagents", "session.steer", "runtime.stable_message_id.v1", "runtime.actions.v1"]
SYSTEM_PROMPT = {"message_id": "pi:system", "role": "system", "kind": "context", "status": "complete", "blocks": []}


class NewerWorld(World):
    def __init__(self, case, make_run):
        super().__init__(case, make_run)
        self.stored_asks = {}
        """Each ask that nobody has answered, live or parked, with its run."""
        self.parked_calls = []
        """The command of each, and the first run of its turn."""
        self.cut_steps = set()
        self.bills = {}
        """What has been billed for each prompt's steps."""
        self._prompter = None
        """Who sent the prompt of the active turn, if the inbox did."""

    @property
    def capabilities(self):
        return CAPABILITIES

    # Steering

    def store(self, key, message_id, text="", **more):
        row, is_new = super().store(key, message_id, text, **more)
        if is_new and not (row.get("hidden") or "continues" in row):
            row["waited"] = False  # which replaces no id here
            row["user"] = key if "plan" in row and not self.case.has_one_user else "ours"
            if self.running and row["user"] != self.running.row.get("user"):
                row["steer_fallback"] = "not_prompter"
            self.park_asks()
        return row, is_new

    def steers(self, row):
        may_steer = row["state"] == "queued" and "user" in row and "steer_fallback" not in row and not self.held
        return may_steer and row["user"] == self._prompter

    @property
    def steering_row(self):
        return next(filter(self.steers, self.queue), None)

    def run_turn(self, run, work):
        """A prompt that the model has read takes the turn over. The server goes on listing the first one."""
        self._prompter = None if work else run.row["user"]
        for row in self.queue:
            if row.get("user") != self._prompter:
                row["steer_fallback"] = "not_prompter"
        try:
            reason = yield from run.play(work)
            while reason == "steered":
                host, row = run, self.steering_row
                self.queue.remove(row)
                self.running = run = self.make_run(row)
                self.runs.append(run)
                reason = yield from run.play(run.take_over(host))
        finally:
            self._prompter = None
        return reason

    def listed(self, row):
        listed = super().listed(row) | {"delivery": "steer"}
        if row in self.queue and self.steers(row):
            return listed | {"state": "delivering", "reason": "forwarded"}
        return listed | ({"delivery": "queue", "steer_fallback": "not_prompter"} if "steer_fallback" in row else {})

    # Parked asks

    def on_asked(self, ask, run):
        self.stored_asks[ask["id"]] = ask, run
        self.spawn_in_sandbox(self._park_if_unanswered(ask), PARK_SECONDS)

    def _park_if_unanswered(self, ask):
        if ask["id"] in self.asks:
            self._park(ask, is_announced=True)
        yield None

    def park_asks(self):
        for ask in list(self.asks.values()):
            self._park(ask, is_announced=self.chance("parks").random() < 0.7)

    def _park(self, ask, *, is_announced):
        self.asks.pop(ask["id"])["is_parked"] = True
        self.parked_calls.append((ask["metadata"]["command"], self.running.turn_mates[0]))
        if is_announced:
            self.emit("permission.parked", requestID=ask["id"])
        self.changed()

    @property
    def has_twin_asks(self):
        return any(one[0] == other[0] and one[1] is not other[1] for one, other in combinations(self.parked_calls, 2))

    def abort_root(self):
        if self.running and self.root in self.statuses:
            self.park_asks()
        super().abort_root()

    def settle(self, ask_id, reply):
        if ask := super().settle(ask_id, reply):
            del self.stored_asks[ask_id]
        return ask

    def answer_late(self, ask_id, reply):
        """Return how the answer is delivered. Either kind starts a turn, unless the call still waits."""
        if self.settle(ask_id, reply):
            return "delivered"
        ask, run = self.stored_asks.pop(ask_id)
        ask["late_reply"] = reply
        self.store(self.new_id("key"), self.new_id("msg"), hidden=True, answers=(ask, run))
        return "queued"

    def run_of(self, row):
        if "answers" not in row:
            return super().run_of(row)
        ask, run = row["answers"]
        return run.take_late_answer(ask, row)

    def list_asks(self, path, limit, surface_session_id=None):
        visible = self.stored_asks.values() if self.case.may_answer_late else ()
        asks = [_stored(ask) for ask, _ in visible][::-1]
        return {"asks": asks[:limit], "total": len(asks)}

    def answer_ask(self, path, reply):
        ask_id = path[-2].replace("%3A", ":").removeprefix("permission:row-")
        if not self.case.may_answer_late:
            raise Refusal(403, {"error": "forbidden"})
        if ask_id not in self.stored_asks:
            raise Refusal(409, {"error": "already decided", "code": "ALREADY_DECIDED"})
        return {"ok": True, "delivery": self.answer_late(ask_id, reply)}

    def get_session(self, path):
        if path[-1] != "s":
            return super().get_session(path)
        working = {"state": "working" if self.has_work and not self.held else "idle"}
        return super().get_session(path) | {"attention": "approval" if self.stored_asks else None, "working": working}

    # The log, and the bill

    def on_step_completed(self, step, *, is_paid):
        self.spawn_in_sandbox(self.save_later(), SAVE_SECONDS)
        if is_paid:
            self.spawn(self._bill(step.info["parentID"]), self.chance("bills").choice([0, 2]))

    def _bill(self, prompt_id):
        self.bills[prompt_id] = self.bills.get(prompt_id, 0) + STEP_COST
        yield None

    def get_model_usage(self, path):
        bills = self.bills if path[-2] == "s" else {}
        turns = {prompt: {"served_models": [], "billed_cost": cost} for prompt, cost in bills.items()}
        return {"latest": None, "billed_cost": sum(bills.values()), "turns": turns}

    def get_usage(self, path):
        cost = sum(self.bills.values()) if path[-2] == "s" else 0
        total = {"cost": cost, "beeuni_cost": cost, "provider_cost": 0, "billed_cost": cost}
        return {"session_id": path[-2], "total": total, "sessions": [{**total, "session_id": path[-2], "depth": 0}]}

    def get_transcript(self, path, **_):
        raise missing_route()

    def get_log(self, path, limit=40, thread=None, before_seq=None, live=None):
        is_live = live is not None and before_seq is None and self.up
        threads, thread = self.transcripts if is_live else self.saved, thread or self.root
        if path[-2] != "s" or not threads.get(self.root):
            raise Refusal(404, {"error": "no log", "code": "session_log_missing"})
        if thread not in threads:
            raise Refusal(404, {"error": "no such thread"})
        entries = [SYSTEM_PROMPT, *self._entries(threads[thread], is_live)]
        numbered = [{**entry, "thread_id": thread, "seq": 2 * place} for place, entry in enumerate(entries, 1)]
        older = [entry for entry in numbered if before_seq is None or entry["seq"] < before_seq]
        return {
            "threads": [
                {"thread_id": name, "parent_thread_id": None if name == self.root else self.root} for name in threads
            ],
            "thread_id": thread,
            "messages": older[-limit:],
            "has_more": len(older) > limit,
            "source": "box" if is_live else "store",
        }

    def _entries(self, messages, is_live):
        """One user message stands for a compaction's two. A step that is being written is never stored."""
        open_step = self.running.step.info["id"] if self.running and self.running.step and self.statuses else None
        for message in messages:
            info = message.info
            is_streaming = info["id"] == open_step and "completed" not in info["time"]
            if info.get("summary") or not (info["role"] == "assistant" or message.parts):
                continue
            if is_live or not is_streaming:
                yield _entry(message) | self._state_of(message, is_streaming)

    def _state_of(self, message, is_streaming):
        info, error = message.info, message.info.get("error")
        reported = error and {"error": {"code": error["name"], "message": error.get("data", {}).get("message", "")}}
        if info["role"] == "user":
            return {"status": "complete"}
        if "completed" not in info["time"]:
            return {"status": "streaming" if is_streaming else "interrupted"}
        if error and error["name"] == "MessageOutputLengthError":
            return {"status": "complete", "finish": "length", **reported}
        if error and error["name"] == "MessageAbortedError":
            return {"status": "aborted", "finish": "aborted", "in_context": False, "hidden_reason": "aborted"}
        if error or info["id"] in self.cut_steps:
            hidden = {"in_context": False, "hidden_reason": "failed_attempt"}
            return {
                "status": "error",
                "finish": "error",
                **hidden,
                **(reported or {"error": {"message": "Overloaded"}}),
            }
        has_call = any(part["type"] == "tool" for part in message.parts.values())
        return {"status": "complete", "finish": "tool_calls" if has_call else "stop"}


def _stored(ask):
    permission = {"tool": "bash", "permission": ask["permission"], "patterns": ask["patterns"], "args": ask["metadata"]}
    ids = {"id": f"permission:row-{ask['id']}", "request_id": ask["id"], "session_id": "s", "surface_session_id": "s"}
    return {**ids, "kind": "permission", "title": "bash", "asked_at": ask["asked_at"], "permission": permission}


def _entry(message):
    info, parts = message.info, message.parts.values()
    usage = {**info["tokens"], "cache_read": 0, "cache_write": 0, "cost": info["cost"]} if "tokens" in info else None
    return {
        "message_id": info["id"],
        "role": info["role"],
        "kind": "compaction" if any(part["type"] == "compaction" for part in parts) else "turn",
        "in_context": True,
        "reply_to": info.get("parentID"),
        "finish": None,
        "error": None,
        "usage": usage,
        "created_at": _timestamp(info["time"]["created"]),
        "completed_at": _timestamp(info["time"].get("completed")),
        "blocks": list(map(_block, parts)),
    }


def _block(part):
    if part["type"] == "compaction":
        return {"id": part["id"], "type": "compaction", "summary": "What has happened so far."}
    if part["type"] != "tool":
        return {name: part[name] for name in ("id", "type", "text", "synthetic") if name in part}
    state = part["state"]
    call = {
        "id": part["id"],
        "type": "tool_call",
        "call_id": part["callID"],
        "name": part["tool"],
        "input": state["input"],
    }
    call |= {
        "status": state["status"].replace("completed", "complete"),
        "ext": {"pi": {"data": {"details": state["metadata"]}}},
    }
    call["started_at"] = _timestamp(state["time"]["start"])
    if state["status"] == "running":
        return call
    error = state.get("error")
    call["ended_at"] = _timestamp(state["time"]["end"])
    result = {"content": [{"type": "text", "text": error or ""}], "is_error": bool(error)}
    return call | {"result": result | ({"error": {"message": error}} if error else {})}


def _timestamp(ms):
    return ms and datetime.fromtimestamp(ms / 1000, UTC).isoformat()
