import httpx
import pytest


@pytest.fixture
def users_client(flavour, make_client):
    """Makes httpx clients of the test's flavour, and closes them while the async client's loop still runs."""
    made = []

    def make(**options):
        made.append((httpx.Client if flavour == "sync" else httpx.AsyncClient)(**options))
        return made[-1]

    closer = make_client(api_key="unused", base_url="http://127.0.0.1")
    yield make
    for client in made:
        client.close() if flavour == "sync" else closer.wrap(client.aclose)()
