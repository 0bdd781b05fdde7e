"""Properties of what reads an agent's text, its messages and a reload's frames."""

import json
from urllib.parse import unquote, urlsplit

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import beeuni
from beeuni import ApiError, models
from beeuni._core.sessions import reload

# The examples only read the session, so they can share one.
on_one_session = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

ORIGINS = [
    "http://localhost:3000",
    "(https://127.0.0.1:3000",
    "http://localhost:8000/proxy/3000",
    "http://h/v1/p/x/3000",
]
PIECES = ["/", "/../", "/%2E./", "?", "#", "@", "\\", "](", " ", "\n", "é", "\ud800", "a", ":1", "//example.com"]


@on_one_session
@given(st.sampled_from(ORIGINS), st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_an_agents_url_comes_back_as_it_is_or_stays_on_its_port(session, origin, rest):
    session.ensure_ready()
    proxied = session.proxy_url(origin + rest)
    if proxied != origin + rest:
        assert proxied.startswith(session.preview_url(3000))
        assert proxied.isascii()
        assert proxied.split() == [proxied]
        assert ".." not in unquote(urlsplit(proxied).path).split("/")


def objects(*keys, **required):
    leaves = st.sampled_from([None, True, False, 0, 503, "", "text"])
    flat = st.fixed_dictionaries({}, optional=dict.fromkeys(keys, leaves))
    nested = leaves | flat | st.lists(flat, max_size=1)
    return st.fixed_dictionaries(required, optional=dict.fromkeys(keys, nested)).map(json.dumps) | st.text()


REPORTS = objects("error", "success", "message", "code", "provider", "upstream_status")


@settings(max_examples=300)
@given(REPORTS, REPORTS)
def test_any_tool_output_and_any_providers_reply_can_be_shown(output, reply):
    ids = {"id": "i", "sessionID": "s"}
    state = {"status": "completed", "input": {}, "output": output}
    message = {
        "info": {
            **ids,
            "role": "assistant",
            "time": {"created": 1},
            "error": {"name": "APIError", "data": {"message": "refused", "responseBody": reply}},
        },
        "parts": [{**ids, "messageID": "m", "type": "tool", "callID": "c", "tool": "t", "state": state}],
    }
    turn = beeuni.classify_turn(models.Message.from_dict(message))
    tool = turn.parts[0].tool
    assert (tool.output, tool.status) == (output, "error" if tool.error else "done")
    assert isinstance(turn.error.message, str)
    assert turn.error.message
    assert type(turn.error.upstream_status) in (int, type(None))


@settings(max_examples=300)
@given(objects("phase", "result", "error", "code", "status", type=st.sampled_from(["phase", "done", "error", None])))
def test_any_frame_of_a_reload_is_an_event_or_an_api_error(data):
    try:
        outcome = reload.read_frame(data)
    except ApiError as error:
        outcome = error
    assert isinstance(outcome.message, str) if isinstance(outcome, ApiError) else outcome.type != "error"
