"""Checks of what a session may use: secrets, connectors and keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias, Union

from beeuni_client import models

from .. import checks

# The model is named in quotes so that it loads on first use.
Bindings: TypeAlias = Mapping[str, Union[checks.Id, "models.ConnectorBinding", Mapping[str, checks.Id]]]

MOST_SECRETS = 128
MOST_KEYS = 64
MOST_IN_A_POOL = 10


def secrets(names: Iterable[str]) -> list[str]:
    return checks.identifiers("secrets", names, MOST_SECRETS)


def bindings(given: Bindings) -> dict[str, models.ConnectorBinding]:
    checked = {}
    for alias, value in _keyed("connector_bindings", given, r"[a-z][a-z0-9_-]{0,127}").items():
        if isinstance(value, models.ConnectorBinding):
            value = value.connection_id
        elif isinstance(value, Mapping):
            value = value.get("connection_id", "")
        connection_id = checks.identifier(f"the connection_id of connector_bindings[{alias!r}]", value)
        checked[alias] = models.ConnectorBinding(connection_id=connection_id)
    return checked


def pools(given: Mapping[str, Iterable[checks.Id]]) -> dict[str, list[str]]:
    return {
        provider: checks.identifiers(f"provider_secret_pools[{provider!r}]", ids, MOST_IN_A_POOL)
        for provider, ids in checks.mapping("provider_secret_pools", given).items()
    }


def runtime_context(given: Mapping[str, object]) -> dict[str, object]:
    for key, value in _keyed("runtime_context", given, r"[a-z][a-z0-9_.-]{0,63}").items():
        if not isinstance(value, str | int | float | None):
            raise checks.wrong_type(f"runtime_context[{key!r}]", "a string, number, bool or None", value)
    return checks.metadata(given, "runtime_context")


def _keyed(name: str, given: Mapping[str, checks.T], pattern: str) -> dict[str, checks.T]:
    items = checks.mapping(name, given)
    if len(items) > MOST_KEYS:
        raise ValueError(f"{name} has {len(items)} keys; the limit is {MOST_KEYS}")
    for key in items:
        if not re.fullmatch(pattern, key):
            raise ValueError(f"each key of {name} must match {pattern}, and {key!r} does not")
    return items
