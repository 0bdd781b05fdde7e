"""The SDK's own spans, as the OpenTelemetry SDK exports them."""

import asyncio

import pytest
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes
from opentelemetry.trace import SpanKind, StatusCode

from beeuni import InputRequiredError, RuntimeUnavailableError, TurnError
from beeuni.testing import Fail, Gate, Question, Say, Spend, Tool


@pytest.fixture
def client(connect, tracer_provider):
    return connect(tracer_provider=tracer_provider)


@pytest.mark.parametrize("harness", ["opencode", "pi"])
def test_a_turn_has_its_usage_and_children_and_nobodys_text(project, server, agent, spans, tracer_provider, harness):
    def approve(ask):
        with tracer_provider.get_tracer("user").start_as_current_span("review"):
            return "once"

    server.values.harness = harness
    server.uploads.use_direct()
    agent.agents, agent.models = ["build"], ["acme/large"]
    agent.script = [
        Spend(input=700, cache_read=300, cache_write=50, output=60, reasoning=40, cost=0.25),
        Tool("bash", {"command": "cat SECRET"}, output="SECRET", ask=True),
        Tool("read", {"filePath": "SECRET"}, error="no SECRET"),
        Question("SECRET?", ["SECRET"]),
        Say("SECRET"),
    ]
    session = project.sessions.create()
    options = {"model": "acme/large", "agent": "build", "files": [("SECRET.txt", b"SECRET")]}
    result = session.run("SECRET", on_permission=approve, on_question=lambda ask: [["SECRET"]], **options)

    (turn,) = spans.named("invoke_agent")
    assert (turn.name, turn.kind, turn.status.status_code) == ("invoke_agent build", SpanKind.CLIENT, StatusCode.UNSET)
    expected = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.provider.name": "beeuni",
        "gen_ai.conversation.id": session.session_id,
        "gen_ai.request.model": "large",
        "gen_ai.response.model": "large",
        "gen_ai.usage.cache_read.input_tokens": 300,
        "gen_ai.usage.cache_creation.input_tokens": 50,
        "gen_ai.usage.reasoning.output_tokens": 40,
        "gen_ai.usage.input_tokens": 350 + result.usage.input_tokens,
        "gen_ai.usage.output_tokens": 40 + result.usage.output_tokens,
        "beeuni.usage.cost": result.usage.cost,
        "beeuni.prompt.id": result.receipt.prompt_id,
        "beeuni.turn.over": True,
    }
    assert {name: turn.attributes.get(name) for name in expected} == expected
    children = [span for span in spans.get_finished_spans() if span is not turn]
    tools = [f"execute_tool {name}" for name in ("bash", "question", "read")]
    assert sorted(span.name for span in children) == [
        "ask permission",
        "ask question",
        "boot",
        *tools,
        "review",
        "upload",
    ]
    assert {span.parent.span_id for span in children} == {turn.context.span_id}
    assert all(turn.start_time <= span.start_time <= span.end_time <= turn.end_time for span in children)
    assert [span.name for span in children if not span.status.is_ok] == ["execute_tool read"]
    (ask,), (review,), (bash,) = map(spans.named, ("ask permission", "review", "execute_tool bash"))
    assert ask.start_time < review.start_time < review.end_time < ask.end_time < spans.named("ask q")[0].start_time
    assert bash.attributes["gen_ai.tool.call.id"] == result.tool_calls[0].call_id
    names = {name for span in (turn, *children) for name in span.attributes if name.startswith("gen_ai.")}
    assert names <= {value for name, value in vars(gen_ai_attributes).items() if name.startswith("GEN_AI_")}
    assert [secret for secret in ("SECRET", server.api_key) if secret in spans.text()] == []


def test_a_turn_is_the_child_of_the_callers_span(session, spans, tracer_provider):
    with tracer_provider.get_tracer("user").start_as_current_span("request") as request:
        session.run("go")
    assert spans.named("invoke_agent")[0].parent == request.get_span_context()


@pytest.mark.parametrize(
    ("script", "raised", "error_type"),
    [([Fail("SECRET")], TurnError, "FAILED"), ([Question("SECRET")], InputRequiredError, "INPUT_REQUIRED")],
)
def test_an_error_gives_its_code_and_not_its_message(session, agent, spans, script, raised, error_type):
    agent.script = script
    with session.run_stream("go") as turn, pytest.raises(raised):
        turn.result()
    (span,) = spans.named("invoke_agent")
    assert (span.status.status_code, span.attributes["error.type"]) == (StatusCode.ERROR, error_type)
    assert "SECRET" not in spans.text()


def test_a_failed_boot_ends_both_spans(project, server, spans):
    server.faults.fail_boot(times=100)
    with pytest.raises(RuntimeUnavailableError):
        project.sessions.create().run("go")
    assert [(span.name, span.attributes["error.type"]) for span in spans.get_finished_spans()] == [
        ("boot", "RUNTIME_UNAVAILABLE"),
        ("invoke_agent", "RUNTIME_UNAVAILABLE"),
    ]


def test_leaving_early_ends_every_span_and_is_no_error(session, agent, spans):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Gate()]
    with session.run_stream("go", on_permission="wait") as turn:
        kinds = set()
        while kinds != {"running", "permission"}:
            event = next(turn)
            kinds |= {event.part.state.status if event.type == "tool" else event.type} - {"pending"}
    (span,) = spans.named("invoke_agent")
    assert (span.attributes["beeuni.turn.over"], span.status.is_ok) == (False, True)
    assert len(spans.named("ask permission")) == len(spans.named("execute_tool bash")) == 1


def test_tool_calls_of_the_real_opencode_have_its_times(real_opencode, make_client, tracer_provider, spans):
    server, model = real_opencode
    model.plan("Trace this", [Tool("bash", {"command": "sleep 0.2"}, ask=True), Say("Done.")])
    client = make_client(api_key=server.api_key, base_url=server.base_url, tracer_provider=tracer_provider)
    with client.project(server.project_id).sessions.create() as session:
        time = session.run("Trace this", on_permission="once").tool_calls[0].state.time
    (turn,), (tool,) = spans.named("invoke_agent build"), spans.named("execute_tool bash")
    assert turn.start_time < tool.start_time <= time.start * 10**6 < tool.end_time == time.end * 10**6
    assert turn.attributes["gen_ai.response.finish_reasons"] == ("stop",)


def test_a_provider_of_the_wrong_kind_is_refused(connect, tracer_provider):
    with pytest.raises(TypeError, match="tracer_provider must be an OpenTelemetry TracerProvider, not Tracer"):
        connect(tracer_provider=tracer_provider.get_tracer("user"))


@pytest.mark.parametrize("flavour", ["async"])
@pytest.mark.parametrize("waiting_for", ["the turn", "something else"])
def test_a_cancelled_turn_is_a_failure(client, session, agent, spans, waiting_for):
    agent.script = [Say("Half", Gate())]

    async def cancel(session):
        async with asyncio.timeout(None) as limit, session.run_stream("go") as turn:
            await anext(turn.text_stream)
            limit.reschedule(0)
            await (turn.result() if waiting_for == "the turn" else asyncio.Event().wait())

    with pytest.raises(TimeoutError):
        client.wrap(cancel)(session.target)
    (turn,) = spans.named("invoke_agent")
    assert (turn.status.status_code, turn.attributes["error.type"]) == (StatusCode.ERROR, "CancelledError")
