"""A program's own OpenTelemetry instrumentation of httpx sees the SDK's requests, and none that hold a secret."""

import httpx
import pytest
from opentelemetry.instrumentation.httpx import HTTPXClientInstrumentor

import beeuni
from beeuni_client.api.shares import get_shared_transcript


@pytest.fixture(params=["every client", "the user's client"])
def client(request, connect, flavour, tracer_provider):
    instrumentor = HTTPXClientInstrumentor()
    if request.param == "every client":
        instrumentor.instrument(tracer_provider=tracer_provider)
        yield connect()
        instrumentor.uninstrument()
    else:
        own = httpx.Client() if flavour == "sync" else httpx.AsyncClient()
        instrumentor.instrument_client(own, tracer_provider=tracer_provider)
        yield (client := connect(http_client=own))
        client.close()
        own.close() if flavour == "sync" else client.wrap(own.aclose)()


def test_no_span_holds_an_uploads_signature(project, server, spans):
    server.uploads.use_direct()
    project.attachments.upload(("notes.txt", b"notes"))
    (put,) = [each for each in server.received() if each.method == "PUT"]
    assert "/attachments" in spans.text()
    assert dict(put.query)["token"] not in spans.text()


def test_no_span_or_log_holds_a_links_token(client, session, server, spans, flavour, caplog):
    caplog.set_level("INFO")
    session.run("hello")
    share = session.public_shares.create(transcript=True)
    if flavour == "sync":
        beeuni.get_public_session_share_messages(share.public_token, base_url=server.base_url)
        get_shared_transcript.sync(share.public_token, client=client.raw)
    else:
        client.wrap(beeuni.async_get_public_session_share_messages)(share.public_token, base_url=server.base_url)
        client.wrap(get_shared_transcript.asyncio)(share.public_token, client=client.target.raw)
    session.public_shares.revoke(share.share_id)
    assert len(server.received("get_shared_transcript")) == 2
    assert "/public-shares" in spans.text()
    assert [secret for secret in (share.public_token, share.share_id) if secret in spans.text() + caplog.text] == []
