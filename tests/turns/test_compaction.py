"""`compact()` returns only once there is a summary, though pi answers the request before it begins."""

import pytest

from beeuni import ApiError
from beeuni.testing import FastClock, Gate


@pytest.fixture
def pi(project, server):
    server.values.harness, server.values.pi_compacts = "pi", True
    session = project.sessions.create()
    session.run("go")
    return session


def test_it_waits_for_each_summary(pi, server, background):
    for count in 1, 2:
        server.values.compaction_wait = writing = Gate()
        server.faults.delay("list_messages", looking := Gate(), skip=3)
        compacting = background(pi.compact)
        looking.wait_until_reached()
        assert not compacting.done()
        looking.open()
        writing.open()
        assert "/" in compacting.result()
        summaries = [message.info for message in pi.history() if message.info.summary is True]
        assert [summary.time.completed is not None for summary in summaries] == [True] * count
        pi.run("go on")


def test_a_summary_that_fails_is_an_error(pi, server):
    server.values.compaction_error = "The provider is down"
    with pytest.raises(ApiError, match="The provider is down") as caught:
        pi.compact()
    assert caught.value.code == "COMPACTION_FAILED"


def test_nothing_to_compact_is_no_error(pi, server):
    server.values.compaction_error = "Nothing to compact (session too small)"
    assert "/" in pi.compact()


def test_a_request_that_the_runtime_drops_is_an_error(pi, server, connect):
    server.faults.fail("compact_conversation", 200, body=True)
    with pytest.raises(ApiError, match="finished no summary"):
        connect(clock=FastClock(200)).session(pi.project_id, pi.session_id).compact()
