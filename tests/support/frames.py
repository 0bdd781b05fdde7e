"""A session driven with bare HTTP and no SDK, to see what the server sends."""

import json
import queue
import threading
import uuid
from contextlib import contextmanager, suppress

import httpx

# Bookkeeping that the real runtime sends at no fixed place.
UNORDERED = ("session.updated", "session.diff", "file.edited", "file.watcher.updated", "server.heartbeat")


def outline(events):
    """Each event's type and stage, without text, ids and repeats."""
    rows, seen, conversations = [], set(), {}
    for event in events:
        kind, properties = event["type"], event["properties"]
        info, part = properties.get("info", {}), properties.get("part", {})
        if kind in UNORDERED or part.get("type") == "patch":
            continue
        stage = properties.get("status", {}).get("type")
        if kind == "message.updated":
            stage = info["role"], info.get("finish"), "completed" in info["time"], "error" in info
        elif part:
            stage = part["type"], part.get("state", {}).get("status"), "end" in part.get("time", {})
        subject = part.get("id") or info.get("id") or properties.get("partID")
        if subject is None or (subject, kind, stage) not in seen:
            rows.append((conversations.setdefault(properties.get("sessionID"), len(conversations)), kind, stage))
        seen.add((subject, kind, stage))
    return rows


def word(event):
    kind, properties = event["type"], event["properties"]
    if kind == "message.updated":
        info = properties["info"]
        ending = info["error"]["name"] if "error" in info else "done" if "completed" in info["time"] else "M"
        return "user" if info["role"] == "user" else ending
    if kind == "message.part.updated":
        return properties["part"].get("state", {}).get("status") or properties["part"]["type"]
    if kind == "session.status":
        return properties["status"]["type"]
    return kind.removeprefix("message.part.")


def after_prompt(session):
    """A word for each of pi's frames after the prompt's."""
    words = " ".join(word(event) for event in session.events[1:]).replace("idle session.idle", "IDLE")
    assert words.startswith("user text busy ")
    return words.removeprefix("user text busy ")


class Wire:
    """One session. `frames` holds what `until` has read of its stream, as sent, and `events` the same unwrapped."""

    def __init__(self, server, http, **fields):
        self.http, self.frames, self.events, self._arrived = http, [], [], queue.SimpleQueue()
        self.sessions = f"/projects/{server.project_id}/sessions"
        self.id = self.call("POST", self.sessions, fields)["session_id"]
        self.path = f"{self.sessions}/{self.id}"
        while (started := self.call("POST", f"{self.path}/start?wait_ms=5000", {}))["stage"] != "ready":
            assert started["stage"] != "failed", started
        self.root, self.runtime = started["runtime_session_id"], f"/p/{started['sandbox']['external_id']}/8000"
        threading.Thread(target=self._listen, daemon=True).start()
        self.until("server.connected")

    def call(self, method, path, body=None):
        return self.http.request(method, path, json=body).raise_for_status().json()

    def get(self, path):
        return self.call("GET", self.runtime + path)

    def post(self, path, body=None):
        return self.call("POST", self.runtime + path, body)

    def send(self, *texts, **fields):
        key, parts = f"msg_{uuid.uuid4().hex[:26]}", [{"type": "text", "text": text} for text in texts]
        return self.call(
            "POST", f"{self.path}/prompts", {"client_message_id": key, "message_id": key, "parts": parts, **fields}
        )

    def abort(self):
        self.post(f"/session/{self.root}/abort")

    def messages(self):
        return self.get(f"/session/{self.root}/message")

    def until(self, kind, **properties):
        """Read up to the next such event, and return its properties."""
        while True:
            self.frames.append(frame := self._arrived.get(timeout=60))
            self.events.append(event := frame.get("payload", frame))
            if event["type"] == kind and properties.items() <= event.get("properties", {}).items():
                return event.get("properties")

    def until_idle(self, times=1):
        for _ in range(times):
            self.until("session.idle", sessionID=self.root)

    def _listen(self):
        with suppress(httpx.RequestError), self.http.stream("GET", f"{self.runtime}/global/event") as response:
            for line in filter(None, response.iter_lines()):
                self._arrived.put(json.loads(line.removeprefix("data:")))


@contextmanager
def wire(server, **fields):
    with httpx.Client(
        base_url=server.base_url, headers={"Authorization": f"Bearer {server.api_key}"}, timeout=60
    ) as http:
        session = Wire(server, http, **fields)
        try:
            yield session
        finally:
            session.call("DELETE", session.path)
