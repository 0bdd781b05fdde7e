"""The shell that OpenCode is given, which runs a command only once it is approved.

OpenCode does not ask about a line that names no program, though `> file` empties a file and `$(( ))` can run one.
"""

import os
import shlex
import shutil
import tempfile
import uuid
from collections.abc import Mapping
from pathlib import Path

# Called as `shell -c command`. An approval is a file that holds the command, and serves once.
SCRIPT = """#!/bin/sh
for approval in {approvals}/*; do
    if printf %s "$2" | cmp -s - "$approval" && rm "$approval" 2>/dev/null; then exec {shell} "$@"; fi
done
echo 'Not run: a command line must name a program, so that it can be approved.' >&2
exit 126
"""


class GuardedShell:
    def __init__(self, env: Mapping[str, str]) -> None:
        preferred = env.get("SHELL", "")
        name = preferred if Path(preferred).name in ("bash", "zsh") else "bash"
        shell = shutil.which(name, path=env.get("PATH")) or "/bin/sh"
        self._folder = Path(tempfile.mkdtemp(prefix="beeuni-shell-"))
        self._approvals = self._folder / "approvals"
        self._approvals.mkdir()
        self.path = self._folder / Path(shell).name  # OpenCode tells the model this name
        script = SCRIPT.format(approvals=shlex.quote(str(self._approvals)), shell=shlex.quote(shell))
        self.path.write_bytes(os.fsencode(script))
        self.path.chmod(0o700)

    def approve(self, command: str) -> None:
        # As in JavaScript, half of a surrogate pair becomes the replacement character.
        text = command.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        (self._approvals / uuid.uuid4().hex).write_bytes(text.encode())

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
