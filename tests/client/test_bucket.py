"""The client's estimate of the bucket, against kinds of server and neighbour that would take long on real sockets."""

import heapq
import itertools
import random

import httpx
import pytest

from beeuni import Clock
from beeuni._core.http.bucket import Bucket
from beeuni._core.http.priority import Priority
from beeuni.testing.rate_limit import RateLimit

MINUTES = 5
AT_ONCE = 32
TICK = 0.02


class Address(Clock):
    """One client with endless work, on replicas that each have a bucket. A neighbour takes tokens too."""

    time = 0

    def __init__(self, seed, *, size=300, replicas=1, neighbour=0, latency=0.2, reset=None):
        self.chance, self.bucket, self.events, self.order = random.Random(seed), Bucket(), [], itertools.count()
        self.neighbour, self.latency, self.reset, self.under_way = neighbour, latency, reset, 0
        self.replicas = [RateLimit(None) for _ in range(replicas)]
        for replica in self.replicas:
            replica.set(size, clock=self)

    def now(self):
        return self.time

    def later(self, *action):
        heapq.heappush(self.events, (self.time + self.chance.uniform(0, self.latency), next(self.order), action))

    def arrive(self, token):
        is_admitted, headers = self.chance.choice(self.replicas).charge()
        headers["X-RateLimit-Reset"] = self.reset or headers["X-RateLimit-Reset"]
        self.later(self.answer, token, is_admitted, httpx.Headers({name: str(n) for name, n in headers.items()}))

    def answer(self, token, is_admitted, headers):
        self.under_way -= 1
        if is_admitted:
            self.bucket.on_reply(token, httpx.Response(200, headers=headers), "/projects", self.time)
        else:
            self.bucket.on_refusal(token, headers, self.time)

    def run(self):
        """Return the requests a minute that got through, with the full bucket at the start, and the share refused."""
        while self.time < MINUTES * 60:
            self.time += TICK
            if self.chance.random() < self.neighbour / 60 * TICK:
                self.chance.choice(self.replicas).spend(1)
            while self.events and self.events[0][0] <= self.time:
                action, *arguments = heapq.heappop(self.events)[2]
                action(*arguments)
            while self.under_way < AT_ONCE and not self.bucket.seconds_until_token(Priority.FINISH, self.time):
                self.under_way += 1
                self.later(self.arrive, self.bucket.take(self.time))
        admitted, refused = (sum(getattr(each, name) for each in self.replicas) for name in ("admitted", "refused"))
        return admitted / MINUTES, refused / (admitted + refused)


@pytest.mark.parametrize(
    ("kind", "least_a_minute", "most_refused"),
    [
        ({}, 340, 0.01),
        ({"latency": 2}, 340, 0.02),
        ({"size": 60}, 65, 0.05),
        ({"size": 1200}, 1360, 0.01),
        ({"reset": 60}, 340, 0.01),  # as the earlier bucket says, however full it is
        ({"replicas": 3}, 800, 0.02),
        ({"neighbour": 200}, 140, 0.02),
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(2))
def test_the_client_uses_what_there_is_and_is_seldom_refused(seed, kind, least_a_minute, most_refused):
    a_minute, refused = Address(seed, **kind).run()
    assert a_minute >= least_a_minute
    assert refused <= most_refused


def test_a_neighbour_that_takes_every_token_is_not_fought():
    address = Address(0, neighbour=900)
    address.run()
    assert address.replicas[0].refused <= 20 * MINUTES
