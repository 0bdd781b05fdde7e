"""The real blocking client on the simulation's virtual time. Only its sockets and its sleeps are replaced.

All that the simulation knows of the SDK's private parts is in this file.
"""

from contextlib import contextmanager
from functools import partial

import attrs
import httpx

from beeuni import Beeuni, models
from beeuni._core.http import failures, retry
from beeuni._sync.http.transport import Transport
from beeuni._sync.turn import turn
from beeuni_client.models.event_envelope import read_payload

HEARTBEAT_SECONDS = 10
REQUESTS = {method: httpx.Request(method, "https://simulation.invalid") for method in ("GET", "POST", "DELETE")}


class Success:
    """As much of a response as a call's parser needs. A real one would take much of the simulation's time."""

    status_code = 200

    def __init__(self, body):
        self._body = body

    def json(self):
        return self._body


@attrs.frozen(kw_only=True)
class VirtualTransport(Transport):
    network: object

    def pause(self, seconds):
        self.network.wait(seconds)

    def together(self, first, second):
        """Either request may reach the server first."""
        if self.network.world.chance("order").random() < 0.5:
            return first(), second()
        return (second(), first())[::-1]

    def exchange(self, call, **_):
        return self.retry(partial(self._exchange_once, call), retry.for_request(call.kwargs["method"]))

    def _exchange_once(self, call):
        url, request = call.kwargs["url"], REQUESTS[call.kwargs["method"]]
        arguments = call.kwargs.get("json") or call.kwargs.get("params") or {}
        try:
            status, body = self.network.request(call.operation, url, arguments)
        except httpx.RequestError as cause:
            raise failures.from_exception(cause, request, url, self.timeout) from cause
        if status != Success.status_code:
            raise failures.from_response(httpx.Response(status, json=body, request=request), url)
        return Success(body)


class VirtualSubscription:
    def __init__(self, http, sandbox, **_):
        self._network, self._world = http.network, http.network.world
        self.events, self.is_closed = [], False

    @property
    def is_live(self):
        return self._world.listener is not None

    @property
    def heard_at(self):
        return self._world.time - self._world.time % HEARTBEAT_SECONDS

    def subscribe(self):
        pass

    def want_deltas(self, wanted):
        pass

    def open(self, timeout, deadline):
        self._network.subscribe(self)

    def on_event(self, payload):
        self.events.append(read_payload(payload))

    def on_gap(self):
        self.events.append(models.StreamGapEvent(properties=models.Gap(seconds=1)))

    def take_joined(self, timeout):
        self._network.wait(timeout + 1e-6 if timeout else 0, self.events)
        taken = self.events[:]
        self.events.clear()
        return taken

    def wake(self):
        pass

    def close(self, linger=False):
        self.is_closed = True
        self._network.unsubscribe()

    wait_closed = close


def connect(network):
    """Return a handle of a new client, as a new process would have."""
    client = Beeuni(api_key="key", base_url="https://simulation.invalid/v1", clock=network.world)
    client._http = VirtualTransport(network=network, **attrs.asdict(client._http, recurse=False))
    return client.session("p", "s")


@contextmanager
def streams():
    """Within the block, turns get their events from the simulation."""
    real, turn.Subscription = turn.Subscription, VirtualSubscription
    try:
        yield
    finally:
        turn.Subscription = real
