"""Looks into a client's queue of requests, which nothing public shows."""

from beeuni._core.http.priority import Priority


def queued(client, *priorities):
    queues = getattr(client, "target", client)._http.limiter._queues
    return sum(len(queues[priority]) for priority in priorities or Priority)
