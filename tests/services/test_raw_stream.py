"""`client.raw.stream`, for an endpoint that answers with server-sent events."""

import json

import pytest

from beeuni import ApiError, ClientClosedError, NetworkError, NotFoundError, RequestTimeoutError, models
from beeuni_client import api


def test_frames_come_while_the_stream_is_open(rig):
    rig.plan("go", [])
    runtime = rig.session.ensure_ready()
    with rig.client.raw.stream(api.stream_events(runtime.sandbox_id)) as frames:
        assert "server.connected" in next(frames).data
        rig.session.send("go")
        assert next(frame for frame in frames if "message.updated" in frame.data).event == "message"


def test_iteration_ends_with_the_reply(client, session):
    session.ensure_ready()
    call = api.stream_config_reload(session.project_id, session.session_id, body=models.ReloadRequest())
    with client.raw.stream(call) as frames:
        kinds = [json.loads(frame.data)["type"] for frame in frames]
    assert (kinds[0], kinds[-1]) == ("phase", "done")


def test_failures_are_the_sdks_errors(connect, session, server):
    reported = []
    client, events = connect(on_error=reported.append), api.stream_events(session.ensure_ready().sandbox_id)

    def read(call, **options):
        with client.raw.stream(call, **options) as frames:
            list(frames)

    with pytest.raises(NotFoundError):
        read(api.stream_events("nowhere"))
    with pytest.raises(ApiError, match="get_project answered with 'application/json', not with events"):
        read(api.get_project(server.project_id))
    with pytest.raises(RequestTimeoutError):
        read(events, silence_timeout=0.2)
    server.faults.cut_stream()
    with pytest.raises(NetworkError):
        read(events)
    assert [type(error) for error in reported] == [NotFoundError, ApiError, RequestTimeoutError, NetworkError]
    with pytest.raises(TypeError, match="`call` function"):
        read(api.stream_events)
    with client.raw.stream(events) as frames:
        client.close()
        with pytest.raises(ClientClosedError):
            list(frames)
