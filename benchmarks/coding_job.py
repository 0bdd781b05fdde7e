"""Times a policy, turns, commands, whole folders and diffs, and prints a Markdown table. Needs Linux.

The local server runs in this process, so times are wall time and include its work. Memory is measured in a new process.
"""

import asyncio
import filecmp
import inspect
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import relays
from transfer_memory import LIMIT_MIB, MIB, memory
from work import check

from beeuni import AsyncBeeuni, Beeuni, Policy, models

MODES = ("sync", "async")
ADDED_LATENCY = 0.05
FILES = 1000


def row(measure, mode, figure, target="", met=True):
    print(f"| {measure} | {mode} | {figure} | {target}{'' if met else ' **missed**'} |", flush=True)


@contextmanager
def connected(mode, origin, key, project_id, session_id):
    """Yield a ready session, and a function that times a call on it and returns its result too."""
    with asyncio.Runner() as runner:

        def timed(call, *arguments, **options):
            start, result = time.perf_counter(), call(*arguments, **options)
            result = runner.run(result) if inspect.isawaitable(result) else result
            return time.perf_counter() - start, result

        client = (AsyncBeeuni if mode == "async" else Beeuni)(base_url=f"{origin}/v1", api_key=key)
        session = client.session(project_id, session_id)
        timed(session.ensure_ready)
        yield session, timed
        timed(client.close)


def write_files(folder, count):
    for number in range(count):
        (path := folder / str(number // 100) / f"{number}.txt").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(os.urandom(500).hex("\n", 25) + "\n")
    return folder


def policy():
    handler = Policy(commands=["pytest *"])
    for words in 3, 3000:
        ask = models.PermissionAsk(
            id="a", session_id="s", permission="bash", patterns=[], metadata={"command": "pytest" + " 'a b.py'" * words}
        )
        start = time.perf_counter()
        check(all(handler(ask) == "once" for _ in range(30)), "a refusal")
        row(f"`Policy` on a command of {words:,} words", "both", f"{(time.perf_counter() - start) / 30e-3:.2f} ms")


@dataclass
class Finding:
    path: str
    line: int


def script(prompt):
    from beeuni.testing import Say, Spend, Tool

    steps, findings = map(int, prompt.text.split()[:2])
    for _ in range(steps - 1):
        yield Spend(input=100, cost=0.01)
        yield Tool("bash", {"command": "pytest -q"})
    yield Say(json.dumps([{"path": "a.py", "line": line} for line in range(findings)]))


def turns(mode, session, timed):
    terms = {"output_type": list[Finding], "max_cost": 100, "max_steps": 2000}
    terms["on_permission"] = Policy(commands=["pytest *"])
    for steps, findings in (2, 1), (1000, 10_000):
        fastest = []
        for options in {}, terms:
            runs = [timed(session.run, f"{steps} {findings}", **options) for _ in range(3)]
            fastest.append(min(seconds for seconds, _ in runs))
        check(all((r.usage.steps, len(r.output)) == (steps, findings) for _, r in runs), "a wrong result")
        measure = f"A turn of {steps:,} steps with a policy, a budget and a typed list of {findings:,}"
        ratio = fastest[1] / fastest[0]
        row(measure, mode, f"{fastest[1]:.2f} s, {ratio:.2f}x the turn with none", "≤ 1.5x", ratio <= 1.5)


def commands(mode, server, session, timed):
    before = len(server.received())
    runs = [timed(session.exec, "echo hi") for _ in range(15)]
    check(all(result.stdout == "hi\n" for _, result in runs), "wrong output")
    requests, seconds = (len(server.received()) - before) / len(runs), median(seconds for seconds, _ in runs)
    row("A quick `exec`", mode, f"{requests:g} request, {seconds * 1000:.0f} ms", "1 request", requests == 1)
    seconds, result = timed(session.exec, "yes | head -c 100000000")
    check(result.truncated, "too little output")
    row("`exec` that writes 100 MB", mode, f"{seconds * 1000:.0f} ms")


def counted(server, timed, call, *arguments, **options):
    """Return the requests and the seconds that a call takes, and its result."""
    before = len(server.received())
    seconds, result = timed(call, *arguments, **options)
    return len(server.received()) - before, seconds, result


def live_commands(mode, server, session, timed):
    delays = []

    def on_output(chunk):
        delays.extend(time.time() - float(line) for line in chunk.text.split())

    ticks = "for n in {1..50}; do date +%s.%N; sleep 0.1; done"
    requests, seconds, _ = counted(server, timed, session.exec, ticks, on_output=on_output)
    check(len(delays) == 50, "lost output")
    figure = f"{requests} requests in {seconds:.1f} s, at most {max(delays):.2f} s late"
    is_met = requests <= seconds + 1 and max(delays) <= 1.5
    row("Live output, 10 lines a second", mode, figure, "≤ 1 request a second, ≤ 1.5 s", is_met)
    for size in 1000, 20_000_000:
        requests, seconds, result = counted(server, timed, session.exec, "wc -c", input=os.urandom(size))
        check(int(result.stdout) == size, "lost input")
        row(f"`exec` with {size:,} bytes of input", mode, f"{requests} requests, {seconds:.2f} s")


def real_folders(mode, server, session, timed, scratch):
    """Moves packages of Python's own library, without their compiled files."""
    exclude = ["__pycache__/", "site-packages/", "test/", "config-*/", "sitecustomize.py"]
    for local in Path(json.__file__).parent, Path(os.__file__).parent:
        name, files = f"{mode}-{local.name}", session.files
        # A Python that was built in place may be inside a repository that ignores it.
        upload = partial(files.upload_dir, exclude=exclude, gitignore=False)
        requests, seconds, sent = counted(server, timed, upload, local, name)
        row(f"`upload_dir(exclude=)`, {len(sent):,} real files", mode, f"{requests} requests, {seconds:.2f} s")
        requests, seconds, back = counted(server, timed, files.download_dir, name, scratch / name, exclude="*.so")
        count = sum(not path.is_dir() for path in back.rglob("*"))
        check(count == sum(not path.endswith(".so") for path in sent), "other files")
        row(f"`download_dir(exclude=)`, {count:,} real files", mode, f"{requests} requests, {seconds:.2f} s")
        timed(files.remove, name)


def folders(mode, server, session, timed, scratch):
    local, files = write_files(scratch / "small", FILES), session.files
    names = [path.relative_to(local) for path in local.rglob("*.txt")]
    sample = names[:: FILES // 50]
    cases = {
        "upload_dir": ((local, mode), lambda name: timed(files.upload, local / name, f"{mode}-single")),
        "download_dir": (
            (mode, scratch / mode),
            lambda name: timed(files.download, mode / name, f"{scratch}/{mode}-single/"),
        ),
    }
    for method, (arguments, one_file) in cases.items():
        before = len(server.received())
        seconds, _ = timed(getattr(files, method), *arguments)
        requests = len(server.received()) - before
        ratio = sum(one_file(name)[0] for name in sample) * FILES / len(sample) / seconds
        figure = f"{requests} requests, {seconds:.2f} s, {ratio:.0f}x faster than a call for each"
        row(f"`{method}`, 1,000 files of 1 KB", mode, figure, "< 20 requests, ≥ 5x", requests < 20 and ratio >= 5)
    check(filecmp.cmpfiles(local, scratch / mode, names, shallow=False)[0] == names, "other bytes")


def diffs(mode, session, timed, workspace):
    seconds = {}
    for count in 1, 500, 5000:
        write_files(workspace / "changed", count)
        runs = [timed(session.diff) for _ in range(5)]
        check(all(len(diff.files) == count for _, diff in runs), "a short diff")
        seconds[count] = min(each for each, _ in runs)  # a ratio of differences would magnify any noise
    shutil.rmtree(workspace / "changed")
    ratio = (seconds[5000] - seconds[1]) / (seconds[500] - seconds[1]) / 10
    figure = f"{', '.join(f'{each:.2f} s' for each in seconds.values())}; {ratio:.2f}x the added time a file at 500"
    row("`diff` of 1, 500 and 5,000 files", mode, figure, "≤ 1.25x", ratio <= 1.25)


def peak_memory(address, method, small, large):
    """Runs in the child. The small transfer loads the code."""
    with connected(*address) as (session, timed):
        timed(getattr(session.files, method), *small)
        before = memory("VmRSS")
        seconds, _ = timed(getattr(session.files, method), *large)
        print(json.dumps([memory("VmHWM") - before, seconds]))


def large_folder(address, scratch, workspace):
    for name, mib in ("one", 1), ("large", 128):
        (scratch / name).mkdir(exist_ok=True)
        for number in range(8):
            (scratch / name / str(number)).write_bytes(os.urandom(MIB) * mib)
    cases = {
        "upload_dir": [[f"{scratch}/{name}", f"sent/{name}"] for name in ("one", "large")],
        "download_dir": [[f"sent/{name}", f"{scratch}/back/{name}"] for name in ("one", "large")],
    }
    for method, arguments in cases.items():
        job = json.dumps([address, method, *arguments]).encode()
        rise, seconds = json.loads(subprocess.check_output([sys.executable, __file__, "--child"], input=job))
        figure = f"{rise:.1f} MiB more memory, {seconds:.0f} s"
        row(f"`{method}`, 1 GiB", address[0], figure, f"< {LIMIT_MIB} MiB", rise < LIMIT_MIB)
    check(filecmp.cmp(scratch / "large/7", scratch / "back/large/7", shallow=False), "other bytes")
    for folder in scratch / "back", workspace / "sent":
        shutil.rmtree(folder)


def main():
    from beeuni.testing import LocalServer, ScriptedAgent

    print("\n| Measure | Client | Figure | Target |\n|---|---|---|---|")
    policy()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@localhost", "-C", scratch]
        subprocess.run([*git, "init", "--quiet", "repo"], check=True)
        subprocess.run([*git, "-C", "repo", "commit", "--quiet", "--allow-empty", "--message=First"], check=True)
        with (
            LocalServer(ScriptedAgent(script), repo=scratch / "repo", workspaces=scratch) as server,
            Beeuni(base_url=server.base_url, api_key=server.api_key) as client,
        ):
            loop, port = asyncio.new_event_loop(), urlsplit(server.base_url).port
            distant = loop.run_until_complete(relays.listen(relays.delay, port, ADDED_LATENCY))
            threading.Thread(target=loop.run_forever, daemon=True).start()
            for mode in MODES:
                session_id = client.project(server.project_id).sessions.create().session_id
                ids, workspace = (server.api_key, server.project_id, session_id), scratch / session_id
                with connected(mode, distant, *ids) as (session, timed):
                    commands(mode, server, session, timed)
                    live_commands(mode, server, session, timed)
                    real_folders(mode, server, session, timed, scratch)
                    diffs(mode, session, timed, workspace)
                    folders(mode, server, session, timed, scratch)
                    turns(mode, session, timed)
                large_folder([mode, f"http://127.0.0.1:{port}", *ids], scratch, workspace)
                subprocess.run([*git, "-C", workspace, "clean", "-dfq"], check=True)


if __name__ == "__main__":
    peak_memory(*json.load(sys.stdin)) if sys.argv[1:] == ["--child"] else main()
