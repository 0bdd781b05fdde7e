"""Finds what is new in a running tool's output, of which each event holds all, or else the last 30,000 characters."""

CUT_MARK = "...\n\n"
"""Begins an output that has lost its start."""
SHORTEST_OVERLAP = 64


def added(known: str, latest: str) -> str:
    """If the two do not overlap, some output was never sent, and the runtime's mark stays to say so."""
    if latest.startswith(known):
        return latest[len(known) :]
    tail = latest.removeprefix(CUT_MARK)
    start = known.find(tail[:SHORTEST_OVERLAP])
    while start >= 0:
        if tail.startswith(known[start:]):
            return tail[len(known) - start :]
        start = known.find(tail[:SHORTEST_OVERLAP], start + 1)
    return latest
