"""Runs git for the local server and its agents."""

import os
import subprocess
from pathlib import Path

# With none of the hooks that an agent could have written, and whether or not the user has told git who they are.
SETTINGS = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "commit.gpgSign=false")
PLAINLY = [word for each in (*SETTINGS, "user.name=Beeuni", "user.email=agent@localhost") for word in ("-c", each)]


class GitError(RuntimeError):
    pass


def git(folder: Path, *arguments: str) -> str:
    # A test run from a git hook inherits variables that would point git at the user's own repository.
    env = {
        name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    done = subprocess.run(
        ["git", "-C", folder, *arguments],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        command = next(word for word in arguments if word not in PLAINLY)
        raise GitError(f"git {command} failed: {done.stderr.strip()}")
    return done.stdout
