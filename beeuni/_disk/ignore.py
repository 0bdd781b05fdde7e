"""Lists a local folder as git sees it. In a repository git is asked, and elsewhere `.gitignore` files are read."""

from __future__ import annotations

import os
import subprocess
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from .._core.http.retry import log
from .._core.workspace.patterns import Rule, is_ignored
from .git import INHERITED, GitError

# What git says in a copy of a worktree, and beside a bare repository.
NOTHING_IS_TRACKED = ("not a git repository", "must be run in a work tree")


def walk(root: Path, *, gitignore: bool, exclude: Sequence[Rule] = ()) -> Iterator[Path]:
    """Yield what is below `root`, each folder before its entries, but for `.git`, `exclude` and what git ignores."""
    start = len(_prefix(root))
    waiting: list[tuple[Path, list[Rule], _Repository | None]] = [(root, [], None)]
    while waiting:
        folder, rules, repository = waiting.pop()
        if gitignore:
            rules, repository = _enter(folder, rules, repository, is_root=folder == root)
        prefix = _prefix(folder)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            name = prefix + entry.name
            is_folder = entry.is_dir(follow_symlinks=False)
            if entry.name == ".git" or is_ignored(exclude, name[start:], is_folder):
                continue
            if repository.ignores(name, is_folder) if repository else is_ignored(rules, name, is_folder):
                continue
            path = folder / entry.name
            yield path
            if is_folder:
                waiting.append((path, rules, repository))


class _Repository:
    """git's own list of what is below one folder. Rules from outside the repository hold for its untracked files."""

    def __init__(self, folder: Path, outer_rules: list[Rule]) -> None:
        self._start = len(_prefix(folder))
        self._outer_rules = outer_rules
        # The user has named this folder, so it is not ignored itself, and nor are those above it.
        depth = _git(folder, "rev-parse", "--show-cdup").count("../")
        named = [f"--exclude=!/{'*/' * level}" for level in range(1, depth + 1)]
        others = ["ls-files", "-z", "--others", "--exclude-standard", *named]
        self._ignores_case = _git(folder, "config", "--type=bool", "--default=false", "core.ignoreCase") == "true\n"
        self._tracked = self._with_parents(_git(folder, "ls-files", "-z", "--cached"))
        self._untracked = self._with_parents(_git(folder, *others))
        self._ignored = self._names(_git(folder, *others, "--ignored", "--directory"))

    def ignores(self, path: str, is_folder: bool) -> bool:
        name = self._comparable(path[self._start :])
        if name in self._tracked:
            return False
        # git lists no empty folder.
        is_seen = name in self._untracked or (is_folder and name not in self._ignored)
        return not is_seen or is_ignored(self._outer_rules, path, is_folder) or self._is_below_ignored(path)

    def _is_below_ignored(self, path: str) -> bool:
        """Whether an outer rule names a folder above it, which was entered for the tracked files in it."""
        while self._outer_rules and len(path := path.rpartition("/")[0]) >= self._start:
            if is_ignored(self._outer_rules, path, True):
                return True
        return False

    def _names(self, output: str) -> set[str]:
        return {name.rstrip("/") for name in self._comparable(output).split("\0")}

    def _with_parents(self, output: str) -> set[str]:
        found: set[str] = set()
        for name in self._names(output):
            while name and name not in found:
                found.add(name)
                name = name.rpartition("/")[0]
        return found

    def _comparable(self, text: str) -> str:
        """On macOS and Windows, git may spell a name otherwise than the disk does."""
        return unicodedata.normalize("NFC", text.lower()) if self._ignores_case else text


def _enter(
    folder: Path, rules: list[Rule], repository: _Repository | None, *, is_root: bool
) -> tuple[list[Rule], _Repository | None]:
    """Return the rules and the repository that judge a folder's entries, given those that judged the folder."""
    candidates = [folder, *folder.parents] if is_root else [folder]
    top = next((each for each in candidates if (each / ".git").exists()), None)
    if top is None:
        return rules + _read_rules(folder, ".gitignore"), repository

    users_list = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git/ignore")
    own = _read_rules(top, users_list) + _read_rules(top, ".git/info/exclude")
    for each in reversed(candidates[: candidates.index(top) + 1]):
        own += _read_rules(each, ".gitignore")
    try:
        return rules + own, _Repository(folder, rules)
    except FileNotFoundError:
        log.warning("git is not installed, so a file that %r tracks is left out if a .gitignore names it", str(top))
    except GitError as error:
        if not any(words in str(error) for words in NOTHING_IS_TRACKED):
            raise ValueError(f"git cannot say which files in {str(folder)!r} it ignores: {error}") from None
    return rules + own, None


def _git(folder: Path, *arguments: str) -> str:
    env = {name: value for name, value in os.environ.items() if name not in INHERITED} | {"LANGUAGE": "en"}
    done = subprocess.run(["git", "-C", folder, "-c", "core.fsmonitor=false", *arguments], capture_output=True, env=env)
    if done.returncode:
        raise GitError(" ".join(os.fsdecode(done.stderr).split()))
    return os.fsdecode(done.stdout)


def _read_rules(folder: Path, name: str | Path) -> list[Rule]:
    rules = []
    if (path := folder / name).is_file():
        text = path.read_text("utf-8-sig", "surrogateescape")
        if "\0" in text:  # PowerShell's `>` writes UTF-16, in which no rule would match
            raise ValueError(f"git cannot read {str(path)!r} either; save it as UTF-8")
        ignore_case = path.with_name(path.name.upper()).exists()  # as git would, on such a file system
        for line in text.split("\n"):
            with suppress(ValueError):  # git skips a malformed line too
                rules.append(Rule(line, _prefix(folder), ignore_case=ignore_case))
    return rules


def _prefix(folder: Path) -> str:
    return folder.as_posix().rstrip("/") + "/"
