"""Name what the working tree breaks in the public API of a git ref. Exits with 1 if there is anything."""

import argparse
import re
import sys
from collections.abc import Iterator

import griffe
from public_api import unexported_classes

PACKAGES = ("beeuni_client", "beeuni")


def find_breaks(old: griffe.Object, new: griffe.Object) -> Iterator[str]:
    for breakage in griffe.find_breaking_changes(old, new):
        if isinstance(parameter := breakage.old_value or breakage.new_value, griffe.Parameter):
            yield f"{breakage.obj.path}({parameter.name}): {breakage.kind.value}"
        else:
            yield f"{breakage.obj.path}: {breakage.kind.value}"


def find_field_breaks(old: griffe.Object, new: griffe.Object) -> Iterator[str]:
    """griffe compares no annotations, and does not see the constructors that attrs writes."""
    after = model_classes(new)
    for path, before in model_classes(old).items():
        for name, field in after[path].attributes.items() if path in after else ():
            was = before.attributes.get(name)
            if field.value is None and (was is None or was.value is not None):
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
        else:
            before, after = unexported_classes(old), unexported_classes(new)
            for way_in in before.keys() & after.keys():
                breaks.update(find_breaks(before[way_in], after[way_in]))
    print("\n".join(sorted(breaks)) or f"Nothing in the public API of {ref} is broken.")
    sys.exit(1 if breaks else 0)


if __name__ == "__main__":
    main()
