"""The FastAPI example, on uvicorn, as its clients use it."""

import json
import os
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from beeuni.testing import Gate, Question, Retry, Say, Tool

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def serving():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd, url = listener.fileno(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        command = [sys.executable, "-m", "uvicorn", "--app-dir", EXAMPLES, "--fd", str(fd), "service:app"]
        command += ["--loop", "uvloop"]
        process = subprocess.Popen(command, pass_fds=[fd], env=os.environ | {"SERVICE_TOKEN": "sesame"})
    with process, httpx.Client(base_url=url, headers={"Authorization": "Bearer sesame"}, timeout=60) as http:
        try:
            yield http
        finally:
            process.kill()


@pytest.fixture
def service():
    with serving() as http:
        yield http


def frames(response):
    frame = {}
    for line in response.raise_for_status().iter_lines():
        if line:
            name, _, frame[name] = line.partition(": ")
        elif "data" in frame:
            yield frame
            frame = {}


def events(response):
    return ((frame["event"], json.loads(frame["data"])) for frame in frames(response))


class Browser:
    """Appends each text as it comes, and sends the last event's id when it connects again."""

    def __init__(self, url):
        self.url, self.parts, self.headers = url, {}, {}
        self.is_listening = Gate()

    def read(self, service, until):
        with service.stream("GET", f"{self.url}/events", headers=self.headers) as response:
            for frame in frames(response):
                data = json.loads(frame["data"])
                if "id" in frame:
                    self.headers = {"Last-Event-ID": frame["id"]}
                if frame["event"] == "text":
                    self.is_listening.open()
                    self.parts[data["part_id"]] = self.parts.get(data["part_id"], "") + data["text"]
                elif frame["event"] == "discard":
                    del self.parts[data["part_id"]]
                if frame["event"] == "answer" or "".join(self.parts.values()).endswith(until):
                    return "".join(self.parts.values())


def test_a_browser_reconnects_to_any_worker_with_no_hole_or_repeat(service, agent):
    gates = [Gate() for _ in range(3)]
    wrong = Say("Wrong ", gates[0], "start ", gates[1], "again ")
    browser = Browser(f"/sessions/{service.post('/sessions').json()['session_id']}/turns/first")
    looking = [Say("🐝 Looking. "), Tool("read"), browser.is_listening]
    agent.script = [*looking, wrong, Retry(), Say("Right ", gates[2], "ans", "wer.")]
    service.put(browser.url, json={"prompt": "go"}).raise_for_status()

    assert browser.read(service, "Wrong ") == "🐝 Looking. Wrong "
    gates[0].open()
    assert browser.read(service, "start ") == "🐝 Looking. Wrong start "
    gates[1].open()
    gates[2].wait_until_reached()
    assert browser.read(service, "Right ") == "🐝 Looking. Right "
    with serving() as other_worker:
        gates[2].open()
        assert browser.read(other_worker, "the end") == "🐝 Looking. Right answer."
    assert service.get(f"{browser.url}/events", headers={"Last-Event-ID": "[1]"}).status_code == 422


def test_a_client_watches_drops_rejoins_and_approves(service, agent, server, session, status_of):
    def script(prompt):
        yield Say("Looking.")
        yield Tool("bash", {"command": "make test"}, ask=True)
        answers = yield Question("Fix it?", ["Yes", "No"])
        yield Say(f"You said {answers[0]}.")

    agent.script = script
    assert service.post("/sessions", headers={"Authorization": "Bearer other"}).status_code == 401
    assert service.post(f"/sessions/{session.session_id}/stop").status_code == 404
    session_id = service.post("/sessions").json()["session_id"]
    url = f"/sessions/{session_id}"
    turn = f"{url}/turns/{uuid.uuid4()}"
    request = {"method": "GET", "url": f"{turn}/events"}
    assert service.request(**request).status_code == 404
    for _ in range(2):
        service.put(turn, json={"prompt": "Why does CI fail?" * 2000}).raise_for_status()

    with service.stream(**request) as response:
        ask = next(data["ask"] for kind, data in events(response) if kind == "permission")
    assert ask["patterns"] == ["make test"]

    seen = []
    with service.stream(**request) as response:
        for kind, data in events(response):
            seen.append((kind, data.get("text")))
            if kind == "permission":
                replies = [service.post(f"{url}/permissions/{ask['id']}", json={"decision": "once"}) for _ in range(2)]
                assert [reply.status_code for reply in replies] == [204, 409]
            elif kind == "question":
                service.post(f"{url}/questions/{data['ask']['id']}", json={"answers": [["Yes"]]}).raise_for_status()
    assert "".join(text for kind, text in seen if kind == "text") == "Looking.You said Yes."
    assert seen[-1] == ("answer", "You said Yes.")
    assert len([post for post in server.received("create_prompt") if post.status == 202]) == 1

    service.post(f"{url}/stop").raise_for_status()
    history = service.get(f"{url}/history").json()
    assert (history[0]["role"], history[-1]) == ("user", {"role": "assistant", "text": "You said Yes."})
    assert status_of(session_id) == "stopped"


def test_a_second_tab_logs_in_by_cookie_and_sees_an_answer_and_a_cancel(service, agent):
    agent.script = [Tool("bash", {"command": "make test"}, ask=True), Gate()]
    url = f"/sessions/{service.post('/sessions').json()['session_id']}"
    service.put(f"{url}/turns/first", json={"prompt": "go"}).raise_for_status()
    with httpx.Client(base_url=service.base_url, timeout=60) as tab:
        assert (tab.get("/").status_code, tab.get(f"{url}/turns/first/events").status_code) == (200, 401)
        tab.post("/login", headers=service.headers).raise_for_status()
        with tab.stream("GET", f"{url}/turns/first/events") as response:
            seen = events(response)
            ask = next(data["ask"] for kind, data in seen if kind == "permission")
            service.post(f"{url}/permissions/{ask['id']}", json={"decision": "once"}).raise_for_status()
            assert next(data["ask_id"] for kind, data in seen if kind == "answered") == ask["id"]
            assert service.post(f"{url}/turns/first/cancel").status_code == 204
            kind, error = list(seen)[-1]
    assert (kind, error["code"]) == ("failure", "ABORTED")
    assert service.post(f"{url}/turns/first/cancel").status_code == 409


def test_two_tenants_at_once_on_the_real_opencode(real_opencode, monkeypatch, background):
    (server, model), both_ask = real_opencode, threading.Barrier(2, timeout=90)
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    monkeypatch.setenv("BEEUNI_PROJECT_ID", server.project_id)

    def tenant(name, key):
        headers, seen = {"X-Beeuni-Key": key}, {}
        session_id = service.post("/sessions", headers=headers).json()["session_id"]
        url, command = f"/sessions/{session_id}", "find uploads -name '*notes.txt' -exec cp {} copy.txt ';'"
        model.plan(f"Copy the notes of {name}", [Tool("bash", {"command": command}, ask=True), Say(f"Done, {name}.")])
        body = {"prompt": f"Copy the notes of {name}", "files": {"notes.txt": f"By {name}"}}
        service.put(f"{url}/turns/first", json=body, headers=headers).raise_for_status()
        with service.stream("GET", f"{url}/turns/first/events", headers=headers) as response:
            for kind, seen[kind] in events(response):
                if kind == "permission":
                    both_ask.wait()
                    decision = {"json": {"decision": "once"}, "headers": headers}
                    service.post(f"{url}/permissions/{seen[kind]['ask']['id']}", **decision).raise_for_status()
        service.post(f"{url}/stop", headers=headers).raise_for_status()
        keys = {each.headers["authorization"] for each in server.received() if session_id in each.path}
        return (
            seen["answer"]["text"],
            (server.workspace(session_id) / "copy.txt").read_text(),
            keys == {f"Bearer {key}"},
        )

    with serving() as service:
        results = [background(tenant, name, server.issue_key()) for name in "AB"]
        assert [result.result() for result in results] == [("Done, A.", "By A", True), ("Done, B.", "By B", True)]
