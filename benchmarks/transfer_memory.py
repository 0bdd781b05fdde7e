"""How much a transfer raises the client's peak memory. Fails if any case reaches 15 MiB. Needs Linux.

Each case runs in a new process, against a local server in this one. The process first makes the same call on a
1 KiB file, which loads the code. The rise is its peak resident size after the transfer, less its resident size before.
"""

import asyncio
import filecmp
import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from beeuni import Beeuni

MIB = 2**20
LIMIT_MIB = 15
# Each takes the project, the session, a local file, and that file's name in the sandbox and as an attachment.
CASES = {
    "project.attachments.upload, direct": (50, lambda p, s, path, _: p.attachments.upload(path)),
    "project.attachments.upload, chunked": (50, lambda p, s, path, _: p.attachments.upload(path)),
    "session.send, two files at once": (50, lambda p, s, path, _: s.send("Read", files=[path, path])),
    "session.attachments.upload": (50, lambda p, s, path, _: s.attachments.upload(path)),
    "session.attachments.download": (50, lambda p, s, path, stored: s.attachments.download(stored, f"{path}.back")),
    "session.files.upload": (500, lambda p, s, path, _: s.files.upload(path, overwrite=True)),
    "session.files.download": (500, lambda p, s, path, _: s.files.download(path.name, f"{path}.back")),
    "control: session.attachments.read": (50, lambda p, s, path, stored: s.attachments.read(stored)),
}


def memory(field):
    return int(re.search(rf"{field}:\s+(\d+) kB", Path("/proc/self/status").read_text())[1]) / 1024


def measure(case, flavour, project_id, session_id, small, large):
    """Runs in the child. `small` and `large` are each a path and an attachment's id."""
    from beeuni import AsyncBeeuni

    client = AsyncBeeuni() if flavour == "async" else Beeuni()
    handles = client.project(project_id), client.session(project_id, session_id)
    with asyncio.Runner() as runner:

        def transfer(path, stored):
            result = CASES[case][1](*handles, Path(path), stored)
            return runner.run(result) if inspect.isawaitable(result) else result

        transfer(*small)
        before, start = memory("VmRSS"), time.perf_counter()
        transfer(*large)
        print(json.dumps([memory("VmHWM") - before, time.perf_counter() - start]))


def prepare(session, path, size):
    with path.open("wb") as file:
        for start in range(0, size, MIB):
            file.write(os.urandom(min(MIB, size - start)))
    session.files.upload(path)
    return str(path), session.attachments.upload(path).attachment_id if size <= 50 * MIB else None


def main():
    from beeuni.testing import LocalServer

    failures = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        LocalServer() as server,
        Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
        client.project(server.project_id).sessions.create() as session,
    ):
        env = os.environ | {"BEEUNI_API_KEY": server.api_key, "BEEUNI_API_URL": server.base_url}
        files = {mib: prepare(session, Path(scratch, f"{mib}.bin"), mib * MIB or 1024) for mib in (0, 50, 500)}
        print("| Call | File | Blocking | Async |\n|---|---|---|---|")
        for case, (mib, _) in CASES.items():
            (server.uploads.use_chunked if "chunked" in case else server.uploads.use_direct)()
            cells = []
            for flavour in ("sync", "async"):
                job = json.dumps([case, flavour, server.project_id, session.session_id, files[0], files[mib]])
                rise, seconds = json.loads(subprocess.check_output([sys.executable, __file__, job], env=env))
                cells.append(f"{rise:.1f} MiB, {seconds:.1f} s")
                # The control holds the whole file, which shows that the method sees memory.
                if (rise >= LIMIT_MIB) != case.startswith("control"):
                    failures.append(f"{case} ({flavour}) rose by {rise:.1f} MiB")
                for back in Path(scratch).glob("*.back"):
                    if not filecmp.cmp(back, back.with_suffix(""), shallow=False):
                        failures.append(f"{case} ({flavour}) gave other bytes")
                    back.unlink()
            print(f"| {case} | {mib} MiB | {' | '.join(cells)} |", flush=True)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    measure(*json.loads(sys.argv[1])) if len(sys.argv) > 1 else main()
