"""The JSON form of the SDK's values, by `to_dict()` and through pydantic."""

import asyncio
import json
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

import attrs
import fastapi
import httpx
import jsonschema
import pydantic
import pydantic_core
import pytest

import beeuni
from beeuni import BeeuniError, InputRequiredError, Receipt, TurnError, TurnEvent, TurnResult, TurnText, models
from beeuni.testing import Question, Say, Spend, Tool

STEPS = [Say("Looking."), Tool("bash", {"command": "ls"}, ask=True), Question("Fix it?", ["Yes"]), Say("Fixed ✓")]
HANDLERS = {"on_permission": "once", "on_question": lambda ask: [["Yes"]]}


def stored(value):
    return json.loads(json.dumps(value.to_dict()))


def assert_round_trips(hint, value):
    """Both through JSON text, and by the schema that FastAPI would publish."""
    adapter = pydantic.TypeAdapter(hint)
    text = adapter.dump_json(value)
    assert adapter.validate_json(text) == adapter.validate_python(value) == value
    jsonschema.validate(json.loads(text), adapter.json_schema(mode="serialization"))


def test_a_turns_events_and_result_come_back_from_json(rig):
    rig.plan("go", STEPS)
    with rig.session.run_stream("go", **HANDLERS) as turn:
        events, result = list(turn), turn.result()
    assert {event.type for event in events} >= {"text", "tool", "permission", "question"}
    for value in (*events, result, result.receipt):
        assert type(value).from_dict(stored(value)) == value
        assert rig.server.api_key not in json.dumps(value.to_dict())
    assert stored(result)["text"] == "Fixed ✓"
    assert_round_trips(list[TurnEvent], events)
    assert_round_trips(list[str | TurnResult | None], [result, "text", None])
    parts = [part for message in result.messages for part in message.parts]
    assert_round_trips(list[models.Part], parts)


@dataclass
class Verdict:
    cause: str
    since: date


def test_fastapi_serves_a_typed_result_and_takes_a_receipt(session, agent):
    agent.script = [Spend(input=7, cost=0.5), Say('{"cause": "a leap day", "since": "2024-02-29"}')]
    result, app = session.run("go", output_type=Verdict), fastapi.FastAPI()
    status = session.poll(result.receipt, output_type=Verdict)

    class Job(pydantic.BaseModel):
        receipt: Receipt

    @app.post("/result", response_model=TurnResult[Verdict])
    def read_result(job: Job):
        assert job.receipt == result.receipt
        return result

    async def post(receipt):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://service") as http:
            return await http.post("/result", json={"receipt": receipt})

    data = asyncio.run(post(result.receipt.to_dict())).json()
    assert data == stored(result)
    assert (data["output"], data["usage"]["cost"]) == ({"cause": "a leap day", "since": "2024-02-29"}, 0.5)
    assert asyncio.run(post({"version": 1})).status_code == 422
    assert {"Verdict", "Usage", "ToolPart"} <= app.openapi()["components"]["schemas"].keys()
    assert_round_trips(TurnResult[Verdict], result)
    assert_round_trips(beeuni.TurnStatus[Verdict], status)
    with pytest.raises(pydantic.ValidationError, match="since"):
        pydantic.TypeAdapter(TurnResult[Verdict]).validate_python(data | {"output": {"cause": "none"}})


def test_a_stored_result_of_version_1_still_opens():
    data = json.loads(Path(__file__).with_name("result_version_1.json").read_text("utf-8"))
    result = TurnResult.from_dict(data)
    assert (result.output, result.usage.input_tokens, result.denied[0].command) == ({"fixed": True}, 7, "rm -r build")
    assert (result.messages[-1].text, result.tool_calls[0].tool) == (result.text, "bash")
    assert result.to_dict().items() >= data.items()


def test_other_results_come_back_from_json(session):
    diff = beeuni.Diff([beeuni.FileDiff("new.txt", "added", 1, 0, "+new\n")])
    for value in (diff, session.exec("echo hi"), session.pending(), session.health(), session.get()):
        assert_round_trips(type(value), value)


def test_statuses_come_back_from_json(session, agent):
    agent.script = STEPS
    with pytest.raises(InputRequiredError) as asked:
        session.run("go")
    waiting = session.poll(asked.value.receipt)
    assert stored(waiting)["permissions"][0]["patterns"] == ["ls"]
    assert_round_trips(beeuni.TurnStatus, waiting)
    with pytest.raises(TurnError):
        session.wait(asked.value.receipt, on_permission="reject")
    failed = session.poll(asked.value.receipt)
    adapter = pydantic.TypeAdapter(beeuni.TurnStatus)
    again = adapter.validate_json(adapter.dump_json(failed))
    assert (again.state, again.error.code, again.error.result) == ("failed", failed.error.code, failed.error.result)
    jsonschema.validate(stored(failed), adapter.json_schema())


def test_errors_keep_their_class_and_attributes_but_no_reply(session, agent, client, server):
    agent.script = STEPS
    with pytest.raises(InputRequiredError) as asked:
        session.run("go")
    with pytest.raises(beeuni.NotFoundError) as missing:
        client.session(server.project_id, "00000000-0000-4000-8000-000000000000").get()
    waiting = TurnError("wait", code="PROVIDER_WAIT", retry_at=datetime(2030, 1, 2, tzinfo=UTC))
    for error in (asked.value, missing.value, waiting):
        data = stored(error)
        again = BeeuniError.from_dict(data)
        assert (type(again), str(again), repr(again), again.to_dict()) == (type(error), str(error), repr(error), data)
        assert (data["type"], data["code"], data["retryable"]) == (type(error).__name__, error.code, False)
        assert not data.keys() & {"response", "body"}
    assert BeeuniError.from_dict(stored(asked.value)).permissions == asked.value.permissions
    assert BeeuniError.from_dict(stored(waiting)).retry_at == waiting.retry_at
    assert type(BeeuniError.from_dict({"type": "Receipt", "message": "from elsewhere"})) is BeeuniError


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ({"version": 2}, "format version 2; upgrade"),
        ({"text": 5}, "the text of this TurnResult cannot be read: expected str, not int"),
        ({"messages": "none"}, "the messages .* expected list"),
        ({"receipt": {"version": 1}}, "not a whole Receipt: it lacks project_id"),
        ({"receipt": None}, "the receipt .* expected dict"),
    ],
)
def test_a_damaged_result_is_refused_by_name(damage, problem):
    request = models.PromptCreate(client_message_id="k", message_id="m", parts=[]).to_dict()
    ids = {"project_id": "p", "session_id": "s", "prompt_id": "r", "message_id": "m", "after_message_id": None}
    data = TurnResult("text", [], Receipt(**ids, state="queued", request=request)).to_dict() | damage
    for read in (TurnResult.from_dict, pydantic.TypeAdapter(TurnResult).validate_python):
        with pytest.raises(ValueError, match=problem):
            read(data)


@pytest.mark.parametrize("bad", [5, "text", [], {}, {"type": "tool", "part": 3}, {"type": "new", "part_id": "p"}])
def test_pydantic_reports_bad_input_as_its_own_error(bad):
    with pytest.raises(pydantic.ValidationError):
        pydantic.TypeAdapter(TurnEvent).validate_python(bad)


def test_every_model_has_a_schema_under_its_names_on_the_wire():
    classes = [each for name in models.__all__ if isinstance(each := getattr(models, name), type) and attrs.has(each)]
    with_json = [each for each in classes if not any(field.type == "types.File" for field in attrs.fields(each))]
    schemas = pydantic.TypeAdapter(tuple[TurnText, *with_json]).json_schema()["$defs"]
    assert len(schemas) > 200
    assert schemas["ToolPart"]["required"] == ["id", "sessionID", "messageID", "type", "callID", "tool", "state"]
    assert schemas["TurnText"]["properties"]["offset"]["type"] == "integer"


def test_nothing_imports_pydantic_first():
    program = """
import sys, beeuni
beeuni.TurnText.from_dict(beeuni.TurnText("a", "p").to_dict()), beeuni.models.Message
assert not [name for name in sys.modules if name.startswith(("pydantic", "opentelemetry"))]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_pydantic_writes_a_value_whose_type_it_was_not_told(project, session):
    """As it does with what a pydantic-ai tool returns."""
    result, page = session.run("hi"), project.sessions.list_page()
    values = [result, result.usage, result.messages[0], session.get(), session.ensure_ready(), page]
    assert json.loads(pydantic_core.to_json({"all": values})) == {"all": [stored(value) for value in values]}
    assert_round_trips(beeuni.Page[models.SessionInfo], page)
