"""Where the hand-written code uses the generated operations and models."""

import ast
import re
from collections import defaultdict
from pathlib import Path

# The local server has routes of its own, and the blocking client is generated.
LEFT_OUT = {"testing", "_sync"}


class Facade:
    def __init__(self, folder: Path) -> None:
        self._places: defaultdict[str, list[str]] = defaultdict(list)
        """Where each `api.name` and `models.Name` stands."""
        self._keywords: defaultdict[str, set[str | None]] = defaultdict(set)
        """The arguments that each of them is given by name. None stands for `**arguments`."""
        self._assigned: set[str] = set()
        for path in sorted(folder.rglob("*.py")):
            if LEFT_OUT.isdisjoint(path.relative_to(folder).parts):
                self._read(path)

    def uses(self, name: str) -> bool:
        return name in self._places

    def places(self, names: set[str]) -> list[str]:
        return [place for name in sorted(names) for place in self._places.get(name, ())]

    def can_send(self, owner: str, field: str) -> bool:
        """Whether some code gives the operation or the model that argument."""
        return field in self._keywords[owner] or (owner[0].isupper() and field in self._assigned)

    def _read(self, path: Path) -> None:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self._assigned.add(node.attr)
            elif isinstance(node, ast.Attribute) and (name := _generated_name(node)):
                self._places[name].append(f"{path.as_posix()}:{node.lineno}")
            elif isinstance(node, ast.Call):
                # `partial(api.name, ...)` gives arguments too.
                for name in filter(None, map(_generated_name, [node.func, *node.args[:1]])):
                    self._keywords[name].update(keyword.arg for keyword in node.keywords)


def _generated_name(node: ast.expr) -> str | None:
    found = re.fullmatch(r"(?:api|models)\.(\w+)", ast.unparse(node)) if isinstance(node, ast.Attribute) else None
    return found[1] if found else None
