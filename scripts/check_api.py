"""Name what the working tree breaks in the public API of a git ref, and what it adds. Exits with 1 on a break."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import griffe

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "generator"))

from codegen.changes import Changes, route
from codegen.document import SpecError
from codegen.facade import Facade
from codegen.spec import Spec

PACKAGES = ("beeuni_client", "beeuni")
MOST_PLACES = 6


def find_breaks(old: griffe.Object, new: griffe.Object) -> Iterator[str]:
    for breakage in griffe.find_breaking_changes(old, new):
        if breakage.obj.is_private:  # such as a model's table of its names in JSON
            continue
        if isinstance(parameter := breakage.old_value or breakage.new_value, griffe.Parameter):
            yield f"{breakage.obj.path}({parameter.name}): {breakage.kind.value}"
        else:
            yield f"{breakage.obj.path}: {breakage.kind.value}"


def find_field_breaks(old: griffe.Object, new: griffe.Object) -> Iterator[str]:
    """griffe compares no annotations, and does not see the constructors that attrs writes."""
    after = model_classes(new)
    for path, before in model_classes(old).items():
        for name, field in after[path].attributes.items() if path in after else ():
            if field.is_private:
                continue
            was = before.attributes.get(name)
            if field.value is None and "property" not in field.labels and (was is None or was.value is not None):
                yield f"{field.path}: Field is now required"
            elif was and is_incompatible(was.annotation, field.annotation):
                yield f"{field.path}: Type was changed: {was.annotation} -> {field.annotation}"


def model_classes(client: griffe.Object) -> dict[str, griffe.Class]:
    members = (member for module in client["models"].modules.values() for member in module.members.values())
    return {member.path: member for member in members if isinstance(member, griffe.Class)}


def is_incompatible(old: object, new: object) -> bool:
    """Whether a type lost a member or may now be None. Enums and unions are open, so other members may be added."""
    before, after = (set(re.findall(r"'[^']*'|\w+", str(annotation))) for annotation in (old, new))
    return bool(before - after) or "None" in after - before


def compare_specs(ref: str) -> tuple[list[str], list[str]]:
    """The breaks and the additions. The packages alone show no route, no security and no parameter's type."""
    old = subprocess.run(["git", "show", f"{ref}:./openapi.yaml"], check=True, capture_output=True).stdout
    changes = Changes(Spec(old.decode("utf-8-sig")), Spec(Path("openapi.yaml").read_text("utf-8-sig")))
    facade = Facade(Path("beeuni"))
    breaks = [
        f"{changes.label(names)}: {change}{affected_code(facade, change, names)}"
        for change, names in changes.breaks.items()
    ]
    operations = [
        f"{name}: {route(operation)}{'' if facade.uses(name) else ', which has no facade method yet'}"
        for name, operation in changes.new_operations.items()
    ]
    additions = []
    for change, names in changes.additions.items():
        is_unsent = change in changes.new_inputs and not facade.can_send(*changes.new_inputs[change])
        remark = ", which the facade cannot send yet" if is_unsent and any(map(facade.uses, names)) else ""
        additions.append(f"{changes.label(names)}: {change}{remark}")
    return sorted(breaks), operations + sorted(additions)


def affected_code(facade: Facade, change: str, operations: set[str]) -> str:
    """Name the hand-written lines that use the model that has changed, and then those that call its operations."""
    places = facade.places(set(re.findall(r"^[A-Z]\w*", change))) + facade.places(operations)
    more = f", and {len(places) - MOST_PLACES} more" if len(places) > MOST_PLACES else ""
    return f"\n    used in {', '.join(places[:MOST_PLACES])}{more}" if places else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ref", help="a branch, tag or commit")
    ref = parser.parse_args().ref
    breaks: set[str] = set()
    for package in PACKAGES:
        try:
            old = griffe.load_git(package, ref=ref, search_paths=["."], allow_inspection=False)
        except RuntimeError as error:
            parser.error(f"cannot check out {ref!r}: {error}")
        new = griffe.load(package, search_paths=["."], allow_inspection=False)
        assert isinstance(old, griffe.Module)
        assert isinstance(new, griffe.Module)
        breaks.update(find_breaks(old, new))
        if package == "beeuni_client":
            breaks.update(find_field_breaks(old, new))
    try:
        spec_breaks, additions = compare_specs(ref)
    except (SpecError, subprocess.CalledProcessError) as error:
        parser.error(f"cannot compare openapi.yaml: {error}")
    print("\n".join([*spec_breaks, *sorted(breaks)]) or f"Nothing in the public API of {ref} is broken.")
    if additions:
        print("\nNew:", *additions, sep="\n")
    sys.exit(1 if breaks or spec_breaks else 0)


if __name__ == "__main__":
    main()
