"""The part of the public API that `__all__` does not show."""

import griffe


def unexported_classes(package: griffe.Object) -> dict[str, griffe.Class]:
    """Return the classes that users reach only through another, by that way in, such as `Project.sessions`."""
    exported = [member for member in package.members.values() if member.is_public]
    queue = [(each.name, found) for each in exported if (found := _own_class(package, each.path))]
    seen = {owner.path for _, owner in queue}
    reached = {}
    for way_in, owner in queue:
        for name, member in owner.all_members.items():
            annotation = None if name.startswith("_") else getattr(member, "annotation", None)
            for part in annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ():
                found = _own_class(package, part.canonical_path) if isinstance(part, griffe.ExprName) else None
                if found and found.path not in seen:
                    seen.add(found.path)
                    reached[f"{way_in}.{name}"] = found
                    queue.append((f"{way_in}.{name}", found))
    return reached


def _own_class(package: griffe.Object, path: str) -> griffe.Class | None:
    try:
        member = package.modules_collection[path]
        target = member.final_target if member.is_alias else member
    except (KeyError, griffe.AliasResolutionError):  # from another package
        return None
    return target if isinstance(target, griffe.Class) else None
