"""What a call, a process and an import cost."""

import subprocess
from functools import partial
from statistics import median

from harness import BARE, MODES, PEERS, interleave, whole_process
from work import check

ONE_CALL = {
    "sync": (
        "import beeuni\nprint(beeuni.Beeuni(base_url={url!r}).session({project!r}, {id!r}).get().session_id)",
        "import httpx\nprint(httpx.Client().get({record!r}, headers={headers!r}).json()['session_id'])",
    ),
    "async": (
        "import asyncio, beeuni\nasync def main():\n async with beeuni.AsyncBeeuni(base_url={url!r}) as client:\n"
        "  print((await client.session({project!r}, {id!r}).get()).session_id)\nasyncio.run(main())",
        "import asyncio, httpx\nasync def main():\n async with httpx.AsyncClient() as client:\n"
        "  print((await client.get({record!r}, headers={headers!r})).json()['session_id'])\nasyncio.run(main())",
    ),
}


def call(bench):
    for mode in MODES:
        how = {"mode": mode, "url": bench.at["direct"], "session_id": bench.session(), "calls": 200}
        samples = interleave(bench.short_rounds, *(partial(bench.ours, name, **how) for name in ("get", "bare_get")))
        bench.ratio("`session.get()`, beside bare httpx", mode, "µs", *samples, most=1.35)


def startup(bench):
    url, project, session_id = bench.at["direct"], bench.at["project"], bench.session()
    values = {"url": url, "project": project, "id": session_id}
    values["record"] = f"{url}/v1/projects/{project}/sessions/{session_id}"
    values["headers"] = {"Authorization": f"Bearer {bench.at['key']}"}

    def seconds(code):
        spent, output = whole_process([BARE, "-P", "-c", code.format(**values)], bench.env)
        check(output.strip() == session_id, output)
        return spent

    for mode in MODES:
        sides = [partial(seconds, code) for code in ONE_CALL[mode]]
        interleave(1, *sides)  # compiles the bytecode
        samples = interleave(bench.short_rounds, *sides)
        bench.ratio("A process that makes one call, beside bare httpx", mode, "ms", *samples, most=1.5)


def streams(bench):
    session_ids = bench.server("sessions", count=1000)
    get = partial(bench.ours, "get", mode="async", url=bench.at["direct"], session_id=session_ids[0], calls=500)
    samples = interleave(bench.long_rounds, *(partial(get, streams_of=session_ids[:count]) for count in (1000, 10)))
    bench.ratio("A call with 1,000 sessions' streams open, beside 10", "async", "µs", *samples, most=1.5)


def long_session(bench):
    session_ids = bench.session(10_000), bench.session(1000)
    for mode in MODES:
        turns = partial(bench.ours, "turns", mode=mode, url=bench.at["direct"], count=3)
        turns(session_id=session_ids[1])  # loads the modules
        samples = interleave(bench.rounds, *(partial(turns, session_id=each) for each in session_ids))
        bench.ratio("A turn after 10,000 messages, beside 1,000", mode, "ms", *samples, most=1.5)


def imports(bench):
    def seconds(name):
        code = f"import time; began = time.process_time(); import {name}; print(time.process_time() - began)"
        return float(subprocess.check_output([PEERS, "-P", "-c", code], env=bench.env))

    names = ("beeuni", "anthropic", "openai", "e2b")
    sides = [partial(seconds, name) for name in names]
    interleave(1, *sides)
    print("\n| Import | CPU | Spread |\n|---|--:|--:|")
    for name, samples in zip(names, interleave(bench.long_rounds, *sides), strict=True):
        print(f"| {name} | {median(samples) * 1e3:,.0f} ms | {min(samples) * 1e3:,.0f}-{max(samples) * 1e3:,.0f} |")
