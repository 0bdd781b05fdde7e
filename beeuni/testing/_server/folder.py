"""A session's folder, which the API calls `/workspace`. No path leads out of it, by `..` or by a link."""

from __future__ import annotations

import os
from pathlib import Path, PurePosixPath

from .._git import GitError, workspace_git
from .._wire import Refusal

WORKSPACE = PurePosixPath("/workspace")
BINARY_EXTENSIONS = {".gif", ".gz", ".jpeg", ".jpg", ".mp3", ".mp4", ".pdf", ".png", ".wasm", ".webp", ".zip"}


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def locate(self, given: object, *, follow: bool = True) -> Path:
        """Without `follow`, a link at the end of the path is itself what is meant."""
        if not isinstance(given, str) or not given or "\0" in given:
            raise Refusal(400, "a path is required")
        named = WORKSPACE / given
        # A real agent knows the folder by its real path, and so its answers may too.
        is_alias = named.is_relative_to(WORKSPACE) and not Path(given).is_relative_to(self.root)
        path = Path(os.path.normpath(self.root / named.relative_to(WORKSPACE) if is_alias else given))
        path = Path(os.path.realpath(path)) if follow else Path(os.path.realpath(path.parent), path.name)
        if not path.is_relative_to(self.root):
            raise Refusal(403, "the local server exposes only the session's own folder, as /workspace")
        return path

    def relative(self, path: Path) -> str:
        return readable(path.relative_to(self.root).as_posix())

    def absolute(self, path: Path) -> str:
        return str(WORKSPACE / self.relative(path))

    def git(self, *arguments: str) -> list[str] | None:
        """Return the NUL-separated output, or None outside a repository of the folder's own."""
        if not (self.root / ".git").exists():
            return None
        try:
            return workspace_git(self.root, *arguments).split("\0")[:-1]
        except GitError:
            return None

    def files(self) -> list[Path]:
        """Every file that git does not ignore, but for links."""
        names = self.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        paths = self.root.rglob("*") if names is None else (self.root / name for name in set(names))
        return sorted(path for path in paths if path.is_file() and path.resolve() == path)


def readable(name: str) -> str:
    """A name on disk may be any bytes, and JSON takes Unicode."""
    return os.fsencode(name).decode(errors="replace")


def is_binary(path: Path, data: bytes) -> bool:
    return path.suffix.lower() in BINARY_EXTENSIONS or b"\0" in data[:8000]
