"""What a change of the spec breaks for a caller, and what it adds."""

from collections import defaultdict
from typing import Any

from .document import Json
from .schemas import LOWER_LIMITS, UPPER_LIMITS, class_name
from .spec import Spec


class Changes:
    """`breaks` and `additions` give, for each change, the operations that it touches."""

    def __init__(self, old: Spec, new: Spec) -> None:
        self._old, self._new = old, new
        self.breaks: dict[str, set[str]] = defaultdict(set)
        self.additions: dict[str, set[str]] = defaultdict(set)
        self.new_inputs: dict[str, tuple[str, str]] = {}
        """For each addition that can be sent, the Python names of its operation or model, and of itself."""
        self.new_operations = {name: each for name, each in new.operations.items() if name not in old.operations}
        for name, before in old.operations.items():
            self._name, self._compared = name, set[tuple[str, str, bool]]()
            if name in new.operations:
                self._operation(before, new.operations[name])
            else:
                heirs = [heir for heir, each in self.new_operations.items() if route(each) == route(before)]
                self._broken(f"the operation is now called {heirs[0]}" if heirs else "the operation was removed")
        before_urls, after_urls = (
            {each["url"] for each in spec.document.root.get("servers", ())} for spec in (old, new)
        )
        for url in before_urls - after_urls:
            self.breaks[f"the server {url} was removed"].update(old.operations)

    def label(self, names: set[str]) -> str:
        is_all = len(names) > 1 and names >= self._old.operations.keys() & self._new.operations.keys()
        return "every operation" if is_all else ", ".join(sorted(names))

    def _broken(self, change: str) -> None:
        self.breaks[change].add(self._name)

    def _added(self, change: str) -> None:
        self.additions[change].add(self._name)

    def _operation(self, old: Json, new: Json) -> None:
        if route(old) != route(new):
            self._broken(f"the route moved from {route(old)} to {route(new)}")
        before, after = old["security"] or [{}], new["security"] or [{}]
        if not all(any(_satisfies(had, needed) for needed in after) for had in before):
            self._broken(f"security changed from {old['security'] or 'none'} to {new['security']}")
        self._inputs(_inputs(old), _inputs(new))
        for status, reply in old["responses"].items():
            if status in new["responses"]:
                self._reply(f"reply {status}", reply, new["responses"][status])
            else:
                self._broken(f"reply {status} was removed")
        for status in new["responses"].keys() - old["responses"].keys():
            known = [each.get("x-schema") for key, each in old["responses"].items() if key[0] == "2"]
            if status[0] == "2" and new["responses"][status].get("x-schema") not in known:
                self._broken(f"reply {status} is a success of a new type")
            else:
                self._added(f"reply {status}")

    def _inputs(self, old: Json, new: Json) -> None:
        for where in old.keys() - new.keys():
            self._broken(f"{where} was removed")
        for where, after in new.items():
            before = old.get(where, {})
            if after["required"] and not before.get("required"):
                self._broken(f"{where} is now required")
            elif not before:
                self._added(where)
                self.new_inputs[where] = self._name, after.get("x-python-name", "body")
            if before:
                self._encoding(where, before, after)
                self._schema(where, *(each.get("x-schema", each.get("schema")) for each in (before, after)), sent=True)

    def _reply(self, where: str, old: Json, new: Json) -> None:
        for header in old["x-headers"] - new["x-headers"]:
            self._broken(f"{where} lost the header {header}")
        if "x-schema" in old:
            self._encoding(where, old, new)
        elif "x-schema" in new:
            self._added(f"a body in {where}")
        if "x-schema" in old and "x-schema" in new:
            self._schema(where, old["x-schema"], new["x-schema"], sent=False)
            for key, inner in old["x-inner"].items():
                self._schema(f"{where} ({key})", inner, new["x-inner"].get(key, {}), sent=False)

    def _encoding(self, where: str, old: Json, new: Json) -> None:
        for key, label in ("x-media", "media type"), ("style", "style"), ("explode", "explode"):
            if old.get(key) != new.get(key):
                self._broken(f"{where} changed its {label} from {old.get(key)} to {new.get(key, 'none')}")

    def _schema(self, where: str, old: Json, new: Json, *, sent: bool) -> None:
        """What is sent may only widen. What is received keeps its type, but enums and unions of models are open."""
        if sent:
            self._limits(where, old.get("x-limits", {}), new.get("x-limits", {}))
        by_name = any(
            sum(map(spec.schemas.is_model, _members(each))) > 1 for spec, each in [(self._old, old), (self._new, new)]
        )
        before, after = _by_type(self._old, old, by_name), _by_type(self._new, new, by_name)
        narrow, wide = (before, after) if sent else (after, before)
        if "anything" in wide:
            return
        lost, gained = before.keys() - after.keys(), after.keys() - before.keys()
        misfits = {kind for kind in narrow.keys() - wide.keys() if not (kind == "integer" and "number" in wide)}
        if not sent and by_name:
            misfits = {kind for kind in misfits if "$ref" not in after[kind][0]} | lost - {"null"}
        if misfits:
            self._broken(f"{where} " + " and ".join(_told("is no longer", lost) + _told("may now be", gained)))
        elif gained:
            self._added(f"{where} may now be {' or '.join(sorted(gained))}")
        for kind in before.keys() & after.keys():
            self._values(where, before[kind], after[kind], sent=sent)
            one, other = before[kind][0], after[kind][0]
            for key in {"items", "x-values"} & one.keys():
                self._schema(f"{where}[]", one[key], other[key], sent=sent)
            if self._old.schemas.is_model(one):
                self._model(class_name(one), class_name(other), sent=sent)

    def _values(self, where: str, old: list[Json], new: list[Json], *, sent: bool) -> None:
        before, after = set(self._old.schemas.values({"anyOf": old})), set(self._new.schemas.values({"anyOf": new}))
        if before and after:
            for value in before - after:
                self._broken(f"{where} lost the value {value!r}")
            for value in after - before:
                self._added(f"the value {value!r} of {where}")
        elif after and sent:
            self._broken(f"{where} now takes only {sorted(after)}")

    def _limits(self, where: str, old: Json, new: Json) -> None:
        for key in old.keys() | new.keys():
            before, after = old.get(key), new.get(key)
            if before != after and _is_stricter(key, before, after):
                self._broken(f"{where} changed its {key} from {'none' if before is None else before} to {after}")

    def _model(self, old_name: str, new_name: str, *, sent: bool) -> None:
        if (old_name, new_name, sent) in self._compared:
            return
        self._compared.add((old_name, new_name, sent))
        old, new = _fields(self._old, old_name), _fields(self._new, new_name)
        if (
            sent
            and self._old.schemas.components[old_name]["additionalProperties"]
            > self._new.schemas.components[new_name]["additionalProperties"]
        ):
            self._broken(f"{new_name} now takes no other fields")
        models = self._old.schemas.components[old_name], self._new.schemas.components[new_name]
        self._schema(f"{new_name}'s other fields", *(model["x-others"] for model in models), sent=sent)
        for wire in old.keys() - new.keys():
            self._broken(f"{old_name}.{wire} was removed")
        for wire, (after, is_required) in new.items():
            where, (before, was_required) = f"{new_name}.{wire}", old.get(wire, (None, False))
            if is_required != was_required and is_required == sent:
                self._broken(f"{where} is now required" if sent else f"{where} may now be absent")
            elif before is None:
                self._added(f"the field {where}")
                if sent:
                    self.new_inputs[f"the field {where}"] = new_name, _python_name(self._new, new_name, wire)
            if before is not None:
                self._schema(where, before, after, sent=sent)


def route(operation: Json) -> str:
    return f"{operation['x-method']} {operation['x-path']}"


def _satisfies(had: Json, needed: Json) -> bool:
    return all(scheme in had and set(scopes) <= set(had[scheme]) for scheme, scopes in needed.items())


def _inputs(operation: Json) -> Json:
    parameters = {f"{each['in']} parameter {each['name']}": each for each in operation["parameters"]}
    return parameters | ({"the body": operation["requestBody"]} if "requestBody" in operation else {})


def _fields(spec: Spec, name: str) -> dict[str, tuple[Json, bool]]:
    model = spec.schemas.components[name]
    return {field["x-wire"]: (field, key in model["required"]) for key, field in model["properties"].items()}


def _python_name(spec: Spec, model: str, wire: str) -> str:
    fields: dict[str, Json] = spec.schemas.components[model]["properties"]
    return next(name for name, field in fields.items() if field["x-wire"] == wire)


def _members(schema: Json) -> list[Json]:
    return list(schema.get("anyOf", [schema]))


def _by_type(spec: Spec, schema: Json, by_name: bool) -> dict[str, list[Json]]:
    groups = defaultdict(list)
    for member in _members(schema):
        if values := spec.schemas.values(member):
            kind = {str: "string", int: "integer", bool: "boolean"}[type(values[0])]
        elif "$ref" in member:
            kind = class_name(member) if by_name else "object"
        else:
            kind = member.get("format") or member.get("type") or ("map" if "x-values" in member else "anything")
        groups[kind].append(member)
    return groups


def _told(verb: str, kinds: set[str]) -> list[str]:
    return [f"{verb} {' or '.join(sorted(kinds))}"] if kinds else []


def _is_stricter(key: str, before: Any, after: Any) -> bool:
    if before is None or after is None:
        return (after is None) if key == "default" else (after is not None and after is not False)
    return bool(after < before if key in UPPER_LIMITS else after > before if key in LOWER_LIMITS else True)
