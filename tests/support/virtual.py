"""The real blocking client on the simulation's virtual time. Only its sockets and its sleeps are replaced."""

import json
from functools import partial

import httpx
from attrs import field, frozen

from beeuni import Session, models
from beeuni._core.http import retry
from beeuni._sync.http.transport import Transport

HEARTBEAT_SECONDS = 10


class Pool(dict):
    def shared(self, key, make):
        return self.get(key) or self.setdefault(key, make())


@frozen(kw_only=True)
class VirtualTransport(Transport):
    network: object
    shared: Pool = field(factory=Pool)

    def pool(self):
        return self.shared

    def pause(self, seconds):
        self.network.wait(seconds)

    def together(self, first, second):
        """Either request may reach the server first."""
        return (first(), second()) if self.network.random.random() < 0.5 else (second(), first())[::-1]

    def send(self, call, **_):
        reply = self.retry(partial(self.network.request, call), retry.for_request(call.kwargs["method"]))
        return models.StartResult.from_dict(reply) if call.operation == "start_session" else reply

    def exchange(self, call, **_):
        return httpx.Response(200, text=json.dumps(self.network.request(call), default=lambda model: model.to_dict()))


class Connection:
    """One connection of the event stream, which puts the world's events in its subscriber's buffer."""

    def __init__(self, subscription):
        self.subscription, self.add = subscription, subscription.events.append


class VirtualSubscription:
    def __init__(self, network):
        self._network, self._world = network, network.world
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

    def open(self, timeout):
        self._network.subscription = self
        self._world.listener = Connection(self) if self._world.up else None
        self._world.changed()

    def reconnect(self):
        self._world.listener = Connection(self)
        self.events.append(models.StreamGapEvent(properties=models.Gap(seconds=1)))

    def take_joined(self, timeout):
        self._network.wait(timeout + 1e-6 if timeout else 0, self.events)
        taken = self.events[:]
        self.events.clear()
        return taken

    def wake(self):
        pass

    def close(self, linger=False):
        self.is_closed, self._world.listener, self._network.subscription = True, None, None

    wait_closed = close


def connect(network):
    """Return a handle of a new client, as a new process would have."""
    unused = dict.fromkeys(("on_error", "event_transport", "max_event_bytes", "max_response_bytes", "pools"))
    http = VirtualTransport(base_url="", api_key="key", timeout=30, clock=network.world, network=network, **unused)
    return Session(http, "p", "s")


def subscribed(turn, network):
    turn._subscription = VirtualSubscription(network)
    return turn
