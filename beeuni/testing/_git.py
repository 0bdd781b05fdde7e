"""Runs git for the local server and its agents."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

# A test run from a git hook inherits these, which would point git at the user's own repository.
INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# No hook, monitor or signing program runs, and a commit works whether or not the user has told git who they are.
WORKSPACE_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "commit.gpgSign": "false",
    "maintenance.auto": "false",
    "user.name": "Beeuni",
    "user.email": "agent@localhost",
}
# These name commands under keys of any name, so the keys must be looked up to be overridden.
COMMAND_SECTIONS = ("filter.", "hook.", "lfs.")


class GitError(RuntimeError):
    def __init__(self, message: str, output: str) -> None:
        super().__init__(message)
        self.output = output


def git(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> str:
    """Run git in a folder whose settings are the user's own."""
    inherited = {name: value for name, value in os.environ.items() if name not in INHERITED}
    done = subprocess.run(
        ["git", "-C", folder, *arguments],
        env={**inherited, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        raise GitError(
            f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}", os.fsdecode(done.stdout)
        )
    return os.fsdecode(done.stdout)


def workspace_git(folder: Path, *arguments: str) -> str:
    """Run git in a session's folder, with no command that its settings name: the agent may have written them."""
    return git(folder, *arguments, env=_environment(folder, dict(_command_overrides(folder))))


def submodules(folder: Path) -> list[Path]:
    """Return the folders that a session's repository tracks as repositories of their own."""
    entries = git(folder, "ls-files", "--stage", "-z", env=_environment(folder, {})).split("\0")
    return [folder / entry.partition("\t")[2] for entry in entries if entry.startswith("160000 ")]


def _command_overrides(folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the user's own value, or an empty one, for each command that a repository or its submodules name."""
    fields = git(folder, "config", "--list", "--show-scope", "-z", env=_environment(folder, {})).split("\0")
    own: dict[str, str] = {}
    for scope, entry in zip(fields[::2], fields[1::2], strict=False):
        key, _, value = entry.partition("\n")
        if scope in ("system", "global"):
            own[key] = value
        elif key.startswith(COMMAND_SECTIONS):
            yield key, own.get(key, "")
    for submodule in submodules(folder):
        if (submodule / ".git").exists() and submodule.resolve() == submodule:
            yield from _command_overrides(submodule)


def _environment(folder: Path, overrides: dict[str, str]) -> dict[str, str]:
    settings = WORKSPACE_SETTINGS | overrides
    env = {"GIT_DIR": str(folder / ".git"), "GIT_WORK_TREE": str(folder), "GIT_CONFIG_COUNT": str(len(settings))}
    for index, (key, value) in enumerate(settings.items()):
        env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    return env
