"""Build `beeuni_client/` from the spec, `beeuni/_sync/` from `beeuni/_async/`, and `beeuni/__init__.py` from a list.

All are built in a scratch folder, so a failure leaves the old output in place.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from codegen.document import SpecError
from codegen.exports import render_exports
from codegen.render import render
from unasyncd.transformers import TreeTransformer

HERE = Path(__file__).resolve().parent
CLIENT = Path("beeuni_client")
ASYNC = Path("beeuni/_async")
SYNC = Path("beeuni/_sync")
EXPORTS = Path("generator/exports.toml")
PACKAGE = Path("beeuni/__init__.py")

# Names that unasyncd does not know. Any `AsyncThing` becomes `Thing` as well.
BLOCKING_NAMES = {
    "AbstractAsyncContextManager": "AbstractContextManager",
    "AsyncByteStream": "SyncByteStream",
    "aclose": "close",
    "aclosing": "closing",
    "aread": "read",
    "aiter_bytes": "iter_bytes",
    "aiter_raw": "iter_raw",
    "set_async_httpx_client": "set_httpx_client",
    "_concurrency.tasks": "_concurrency.threads",
    "_concurrency.task_io": "_concurrency.thread_io",
}


def run_tool(*arguments: str | Path) -> None:
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{arguments[0]} failed; nothing was changed.")


def build_client(spec: Path, target: Path) -> None:
    try:
        render(spec, target)
    except SpecError as error:
        sys.exit(f"{error}\n{spec.name} was refused; nothing was changed.")
    (target / "py.typed").touch()
    for module in target.rglob("*.py"):
        write_generated(module, module.read_text("utf-8").lstrip(), "openapi.yaml")
    tidy(target)


def build_blocking(source: Path, target: Path) -> None:
    remove_awaits = TreeTransformer(transform_docstrings=False, infer_type_checking_imports=False)
    for module in source.rglob("*.py"):
        code = remove_awaits(module.read_text("utf-8"))
        for name, blocking_name in BLOCKING_NAMES.items():
            code = re.sub(rf"\b{re.escape(name)}\b", blocking_name, code)
        code = re.sub(r"\bAsync(?=[A-Z])", "", code)
        relative = module.relative_to(source)
        write_generated(target / relative, code, (ASYNC / relative).as_posix())
    tidy(target)


def build_package(exports: Path, target: Path) -> None:
    write_generated(target, render_exports(exports), EXPORTS.as_posix())
    tidy(target, "RUF022")


def write_generated(path: Path, code: str, origin: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# Generated from {origin} by `make generate`. Do not edit.\n{code}", "utf-8", newline="\n")


def tidy(tree: Path, *more_rules: str) -> None:
    ruff = ("--no-cache", "--config", HERE.parent / "pyproject.toml", tree)
    run_tool("ruff", "check", "--select", ",".join(["F", "I", "UP", *more_rules]), "--fix-only", *ruff)
    run_tool("ruff", "format", *ruff)


def contents(tree: Path) -> dict[Path, bytes]:
    files = (path for path in (tree, *tree.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(tree): path.read_bytes() for path in files}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if a tree is stale")
    parser.add_argument("--root", type=Path, default=HERE.parent, help="the checkout to work on")
    options = parser.parse_args()
    root: Path = options.root.resolve()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        build_client(root / "openapi.yaml", scratch / CLIENT)
        build_blocking(root / ASYNC, scratch / SYNC)
        trees = [CLIENT, SYNC]
        if (root / EXPORTS).exists():  # a checkout for another spec needs no list of names
            build_package(root / EXPORTS, scratch / PACKAGE)
            trees.append(PACKAGE)
        stale = []
        for tree in trees:
            old, new = contents(root / tree), contents(scratch / tree)
            changed = [tree / path for path in sorted(old | new) if old.get(path) != new.get(path)]
            stale += changed
            if changed and not options.check:
                shutil.rmtree(root / tree, ignore_errors=True)
                shutil.move(scratch / tree, root / tree)
    if stale and options.check:
        sys.exit("\n".join(["These files are stale; run `make generate`:", *map(str, stale)]))
    print(f"{len(stale)} generated files changed.")


if __name__ == "__main__":
    main()
