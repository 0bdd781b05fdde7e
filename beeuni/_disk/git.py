"""Runs git in the user's checkout, with an index and a store of its own, so that their repository stays as it is."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Self

from .source import local_path

# A program that a git hook runs inherits these, which would point git at another repository.
INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.splitIndex=false",
    "core.safecrlf=false",
    "core.looseCompression=0",  # what git stores lasts only until `close`
)
MOST_CAUSES = 10


class GitError(ValueError):
    """git refused, in these words."""


class Checkout:
    """The checkout that holds a path. Close it, to remove what git wrote for it."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.root = Path(local_path("path", path)).resolve(strict=True)
        self.warnings = ""
        """What the last command wrote to stderr."""
        self._env = {name: value for name, value in os.environ.items() if name not in INHERITED}
        self._env |= {"LANGUAGE": "en", "GIT_OPTIONAL_LOCKS": "0"}
        try:
            self.root = self._path_of("--show-toplevel")
        except GitError as error:
            raise ValueError(f"{str(self.root)!r} is in no git checkout: {error}") from None
        self.git_folder = self._path_of("--git-common-dir")
        self.users_index = self._path_of("--git-path", "index")
        users_objects = self._path_of("--git-path", "objects")

        self._holder = tempfile.TemporaryDirectory(prefix="beeuni-")
        self.scratch = Path(self._holder.name)
        self.index = self.scratch / "index"
        (self.scratch / "objects/info").mkdir(parents=True)
        (self.scratch / "objects/info/alternates").write_bytes(os.fsencode(users_objects) + b"\n")
        self._env |= {"GIT_INDEX_FILE": str(self.index), "GIT_OBJECT_DIRECTORY": str(self.scratch / "objects")}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._holder.cleanup()

    def run(
        self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, to: IO[bytes] | None = None
    ) -> bytes:
        """Return git's output, or write it `to` a file."""
        command = ["git", *(word for setting in SETTINGS for word in ("-c", setting)), *arguments]
        done = subprocess.run(
            command,
            cwd=self.root,
            input=stdin,
            env={**self._env, **(env or {})},
            stdout=to or subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.warnings = os.fsdecode(done.stderr)
        if done.returncode:
            raise GitError(_causes(self.warnings) or f"git {arguments[0]} ended with status {done.returncode}")
        return done.stdout or b""

    def text(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.run(*arguments, stdin=stdin, env=env)).removesuffix("\n")

    def records(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> list[str]:
        """Return the output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, stdin=stdin, env=env)).split("\0")[:-1]

    def _path_of(self, *option: str) -> Path:
        return Path(self.text("rev-parse", "--path-format=absolute", *option))


def as_records(values: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(value) + b"\0" for value in values)


def as_lines(values: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(value) + b"\n" for value in values)


def _causes(stderr: str) -> str:
    """Return git's errors without its reports of progress, or else all that it said."""
    lines = stderr.splitlines()
    errors = [line.partition(": ")[2] for line in lines if line.startswith(("error: ", "fatal: "))]
    return "; ".join((errors or lines)[:MOST_CAUSES])
