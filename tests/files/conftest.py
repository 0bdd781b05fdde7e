import pytest

from beeuni.testing import FastClock
from support.files import CHUNK


@pytest.fixture
def client(connect):
    """An upload's minute of retries passes in a second."""
    return connect(clock=FastClock(60))


@pytest.fixture(params=["direct", "chunked"])
def transport(request, server):
    """The operation that carries the bytes."""
    if request.param == "direct":
        return "put_storage_object"
    server.uploads.use_chunked(CHUNK)
    return "put_upload_chunk"
