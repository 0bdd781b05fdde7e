"""Checks the options of a new session."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from beeuni_client import models

from .. import checks
from . import scope

if TYPE_CHECKING:
    from ...jobs import SessionOptions


def request(session_id: str, options: SessionOptions) -> models.SessionCreate:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if checks.optional_text("variant", given.get("variant")) and "initial_prompt" not in given:
        raise ValueError("variant goes with a prompt: pass initial_prompt too, or give it to run()")
    return models.SessionCreate(
        session_id=session_id,
        name=checks.optional_text("name", given.get("name")),
        labels=checks.labels(given["labels"]) if "labels" in given else None,
        metadata=checks.metadata(given["metadata"]) if "metadata" in given else None,
        model=checks.model_name("model", given["model"]) if "model" in given else None,
        agent_name=checks.optional_text("agent", given.get("agent")),
        base_ref=checks.optional_text("base_ref", given.get("base_ref")),
        initial_prompt=checks.optional_text("initial_prompt", given.get("initial_prompt")),
        secrets=scope.secrets(given["secrets"]) if "secrets" in given else None,
        connector_bindings=scope.bindings(given["connector_bindings"]) if "connector_bindings" in given else None,
        inherit_unbound=checks.flag("inherit_unbound", given["inherit_unbound"])
        if "inherit_unbound" in given
        else None,
        provider_secret_pools=scope.pools(given["provider_secret_pools"]) if "provider_secret_pools" in given else None,
        runtime_context=scope.runtime_context(given["runtime_context"]) if "runtime_context" in given else None,
        sandbox_slug=checks.optional_text("sandbox_slug", given.get("sandbox_slug")),
        provider=checks.optional_text("provider", given.get("provider")),
    )


def add_variant(body: models.SessionCreate, variant: str | None) -> None:
    """Only a `pending_prompt` can carry one, so an `initial_prompt` becomes that."""
    if variant is not None:
        body.pending_prompt = body.pending_prompt or models.PendingPrompt(text=body.initial_prompt or "")
        body.pending_prompt.variant = variant
        body.initial_prompt = None


def checked_options(given: SessionOptions | None) -> SessionOptions:
    """Return a job's `session_options` in a form that can be used for many sessions."""
    from ...jobs import SessionOptions  # loads models

    options = {} if given is None else checks.mapping("session_options", given)
    for name, value in options.items():
        checks.choice("each key of session_options", name, *SessionOptions.__annotations__)
        if isinstance(value, Iterator):
            options[name] = list(value)
    checked = cast(SessionOptions, options)
    if (pools := checked.get("provider_secret_pools")) is not None:
        checked["provider_secret_pools"] = scope.pools(pools)
    request("", checked)
    return checked
