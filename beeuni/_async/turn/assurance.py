"""Before a prompt is sent under a `Policy`, makes sure that the runtime will ask."""

from __future__ import annotations

import logging

from beeuni_client import api, models

from ..._core.http import retry
from ..._core.permissions.assurance import UNKNOWN, AgentSettings, unguarded
from ..._core.permissions.policy import Policy
from ..._core.permissions.settings import GUARDED
from ..._core.turn.draft import is_keyed
from ..._core.turn.harness import harness_of, is_missing_route
from ..._core.turn.memory import SessionMemory
from ..._core.turn.prompt import find_row
from ...errors import ApiError, NotFoundError
from ...turns import Receipt
from ...types import Runtime
from ..http.transport import AsyncTransport
from . import saved, transcript

log = logging.getLogger("beeuni")

OPENCODES_DEFAULT_AGENT = "build"


async def check_runtime_asks(
    http: AsyncTransport,
    policy: Policy,
    unsent: Receipt,
    memory: SessionMemory,
    runtime: Runtime | None,
    *,
    chooses_agent: bool,
) -> None:
    """Raise `UNGUARDED` if the agent's settings get past the policy, and warn if they may.

    With no `runtime` the sandbox is off, and stays so. Only the project's manifest is read then.
    """
    agent = unsent.request.get("overrides", {}).get("agent")
    key = (runtime.sandbox_id if runtime else "", agent)
    known = memory.agent_settings.get(key)
    if not any(map(policy.restricts, GUARDED)) or (known and not known.bypassed(policy)):
        return
    settings = await _read(http, unsent.project_id, runtime, agent, chooses_agent=chooses_agent)
    if bypassed := settings.bypassed(policy):
        if not await _may_join(http, unsent, runtime):
            raise unguarded(agent, bypassed)
    elif runtime:
        memory.on_agent_settings(key, settings)
        if warning := settings.warning(policy, guards_secret_files=harness_of(runtime).guards_secret_files):
            log.warning("the agent of session %s may get past the policy: %s", unsent.session_id, warning)


async def _read(
    http: AsyncTransport, project_id: str, runtime: Runtime | None, agent: str | None, *, chooses_agent: bool
) -> AgentSettings:
    loaded = UNKNOWN
    if runtime and not harness_of(runtime).reports_current_agents_rules:
        loaded = await _read_loaded(http, runtime)
    elif runtime and not chooses_agent:
        loaded = await _read_loaded(http, runtime)
        if loaded is not UNKNOWN:  # which is the truth even if the manifest has changed since the boot
            return AgentSettings(None, loaded)
    try:
        config = await _read_declared(http, project_id, agent)
    except ApiError as error:
        if retry.is_transient(error):
            raise
        is_undeclared = agent and isinstance(error, NotFoundError) and not is_missing_route(error)
        return AgentSettings(loaded, None if is_undeclared else UNKNOWN)
    return AgentSettings.declared(config, loaded)


async def _read_loaded(http: AsyncTransport, runtime: Runtime) -> object:
    try:
        config = (await http.send(api.get_snapshot(runtime.sandbox_id))).config
    except ApiError as error:
        # An older sandbox answers with a web page.
        if retry.missed_runtime(error) or (retry.is_transient(error) and not retry.is_damaged(error)):
            raise
        return UNKNOWN
    return (config.value.permission or None) if config and config.known and config.value else UNKNOWN


async def _read_declared(http: AsyncTransport, project_id: str, agent: str | None) -> models.AgentConfig:
    """Only the reply for some agent says which one is the project's default."""
    config = await http.send(api.get_agent_config(project_id, agent or OPENCODES_DEFAULT_AGENT))
    if agent or config.default_agent in (None, OPENCODES_DEFAULT_AGENT):
        return config
    return await _read_declared(http, project_id, config.default_agent)


async def _may_join(http: AsyncTransport, unsent: Receipt, runtime: Runtime | None) -> bool:
    """Whether the prompt is stored already. Once it has left the inbox, only its text shows that."""
    if not is_keyed(unsent):
        return False
    ids = unsent.project_id, unsent.session_id
    if find_row(await http.send(api.list_prompts(*ids)), unsent):
        return True
    text = unsent.request["parts"][0]["text"]

    def is_same(message: models.Message) -> bool:
        texts = (part.text for part in message.parts if isinstance(part, models.TextPart))
        return message.info.role == "user" and any(f"{each}\n".startswith(f"{text}\n") for each in texts)

    if runtime:
        return any(map(is_same, await transcript.read_back(http, runtime, is_same)))
    return any(map(is_same, (await saved.read_back(http, ids, is_same)).messages))
