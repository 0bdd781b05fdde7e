"""Searching a session's folder, and what has changed in it."""

import asyncio
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..._wire import Json, Refusal
from ..folder import Folder, is_binary
from ..routing import RUNTIME, Call, route
from .files import folder_of, on_disk

MOST_PATHS = 1000
MOST_MATCHES = 500
MOST_MATCHES_IN_A_FILE = 50
ESCAPES = {byte: f"\\{byte:03o}" for byte in (*range(32), *range(127, 256))}
ESCAPES |= {byte: f"\\{letter}" for byte, letter in zip(b'\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True)}


@route("GET", RUNTIME + "/file/status")
@on_disk
async def list_file_changes(call: Call) -> list[Json]:
    return await asyncio.to_thread(_changes, folder_of(call))


@route("GET", RUNTIME + "/find/file")
@on_disk
async def find_files(call: Call) -> list[str]:
    folder, kind = folder_of(call), call.request.query_params.get("type")
    query = call.request.query_params.get("query", "").lower()
    files = await asyncio.to_thread(folder.files)
    folders = {parent for file in files for parent in file.parents if folder.root in parent.parents}
    paths = [*(files if kind != "directory" else ()), *(folders if kind != "file" else ())]
    found = [name for name in map(folder.relative, paths) if _is_subsequence(query, name.lower())]
    found.sort(key=lambda name: (query not in name.lower(), len(name), name))
    return found[: min(call.number("limit", 100), MOST_PATHS)]


@route("GET", RUNTIME + "/find")
@on_disk
async def find_text(call: Call) -> list[Json]:
    folder, source = folder_of(call), call.request.query_params.get("pattern")
    if not source:
        raise Refusal(400, "pattern is required")
    try:
        pattern = re.compile(source)
    except (re.error, RecursionError, OverflowError) as error:
        raise Refusal(400, f"the pattern is malformed: {error}") from None

    def search() -> list[Json]:
        by_file = (itertools.islice(_matches(folder, path, pattern), MOST_MATCHES_IN_A_FILE) for path in folder.files())
        return list(itertools.islice(itertools.chain.from_iterable(by_file), MOST_MATCHES))

    return await asyncio.to_thread(search)


def _is_subsequence(query: str, name: str) -> bool:
    rest = iter(name)
    return all(character in rest for character in query)


def _lines(path: Path) -> Iterator[bytes]:
    """A binary file or a link has none."""
    if path.is_file() and not path.is_symlink():
        with path.open("rb") as file:
            if not is_binary(path, file.read(8000)):
                file.seek(0)
                yield from file


def _matches(folder: Folder, path: Path, pattern: re.Pattern[str]) -> Iterator[Json]:
    offset = 0
    for number, line in enumerate(_lines(path), 1):
        text = line.decode(errors="replace")
        spans = [[len(text[:edge].encode()) for edge in match.span()] for match in pattern.finditer(text)]
        if spans:
            yield {
                "path": f"./{folder.relative(path)}",
                "lines": text,
                "line_number": number,
                "absolute_offset": offset,
                "submatches": [{"start": start, "end": end} for start, end in spans],
            }
        offset += len(line)


def _changes(folder: Folder) -> list[Json]:
    diff = folder.git("diff", "HEAD", "--numstat", "-z", "--no-renames", "--no-ext-diff", "--no-textconv") or []
    counts = {name: (added, removed) for added, removed, name in (row.split("\t", 2) for row in diff)}
    changes = []
    for row in folder.git("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames") or []:
        code, name = row[:2], row[3:]
        status = "deleted" if "D" in code else "added" if code == "??" or "A" in code else "modified"
        if name in counts:
            added, removed = (int(count) if count.isdecimal() else 0 for count in counts[name])
        else:
            added, removed = sum(1 for _ in _lines(folder.root / name)), 0
        changes.append({"path": _quoted(name), "status": status, "added": added, "removed": removed})
    return changes


def _quoted(name: str) -> str:
    """The service passes a name on as `git status` prints it."""
    escaped = os.fsencode(name).decode("latin-1").translate(ESCAPES)
    return name if escaped == name and " " not in name else f'"{escaped}"'
