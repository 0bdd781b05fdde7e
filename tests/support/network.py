"""What lies between the simulation's caller and its world: delays, lost requests, outages and cut streams."""

import math

import httpx

from support.world import CHANGE, Refusal

LONGEST_CASE = 3000
UNAVAILABLE = 503, {"error": "busy"}
BAD_GATEWAY = 502, {"error": "bad gateway"}


class Killed(BaseException):
    """The caller's process dies."""


class Connection:
    """One connection of the event stream."""

    def __init__(self, subscription):
        self.subscription, self.add = subscription, subscription.on_event


class Network:
    def __init__(self, world, case):
        self.world, self.began = world, world.time
        self.loss, self.latency, self.outage = case.loss, case.latency, case.outage
        self.dies_at, self.is_dead = case.dies_at, False
        self.subscription = None
        self.proxied = []
        """When each request to the sandbox was made."""
        self._has_posted = False
        world.spawn(self._drop_streams(case.drop_rate))
        world.spawn(self._keep_connected())

    @property
    def is_reliable(self):
        return not (self.loss or self.outage or self.world.proxy_fails_until)

    def wait(self, seconds, unless=()):
        if self.is_dead:
            raise Killed
        self.world.advance(seconds, unless)
        age = self.world.time - self.began
        assert age < LONGEST_CASE, "it never ends"
        if self.dies_at is not None and age > self.dies_at:
            self.dies_at, self.is_dead = None, True
            raise Killed

    def request(self, operation, url, arguments):
        """Return the status and the body. Each operation has its own luck, which the others' number leaves alone."""
        world, chance = self.world, self.world.chance(operation)
        way_there, way_back, luck = chance.random(), chance.random(), chance.random()
        self.wait(way_there * self.latency)
        if operation == "create_prompt" and not self._has_posted:
            self._arrive_on_the_beat()
        if url.startswith("/p/"):
            self.proxied.append(world.time)
            if world.time < world.proxy_fails_until:
                return BAD_GATEWAY
        if luck < self.loss / 2 or (self.outage and self.outage[0] < world.time - self.began < self.outage[1]):
            if way_back < 0.5:
                raise httpx.ReadError("lost")
            return UNAVAILABLE
        try:
            reply = 200, world.answer(operation, url.split("/"), arguments)
        except Refusal as refusal:
            reply = refusal.args
        self.wait(way_back * self.latency)
        if luck > 1 - self.loss / 2:
            raise httpx.ReadError("the reply was lost")
        return reply

    def _arrive_on_the_beat(self):
        """Store the first prompt at a round time, which one read more or less before it seldom changes."""
        self._has_posted = True
        beat, age = 10 * self.latency, self.world.time - self.began
        self.wait(math.ceil(age / beat) * beat - age)

    # The event stream

    def subscribe(self, subscription):
        self.subscription = subscription
        self.world.listener = Connection(subscription) if self.world.up else None
        self.world.changed()

    def unsubscribe(self):
        self.subscription = self.world.listener = None

    @property
    def _can_reconnect(self):
        return self.subscription and self.world.listener is None and self.world.up

    def _drop_streams(self, rate):
        while rate:
            yield self.world.chance("drops").expovariate(rate)
            self.world.cut_stream()

    def _keep_connected(self):
        while True:
            yield CHANGE
            while self._can_reconnect:
                yield self.world.chance("reconnections").choice([0.1, 0.3, 2, 30])
                if self._can_reconnect:
                    self.world.listener = Connection(self.subscription)
                    self.subscription.on_gap()
