"""These tests run against the local server as the newer service."""

import pytest


@pytest.fixture
def server(server):
    server.values.newer_server = True
    return server


@pytest.fixture
def other(connect, session):
    """The same session, from a client that has seen nothing of it."""
    return connect().session(session.project_id, session.session_id)
