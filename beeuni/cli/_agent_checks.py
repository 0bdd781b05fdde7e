"""What `beeuni doctor` finds out about an agent: whether it asks before it acts, and whether it gets a repository."""

import time
from dataclasses import dataclass

from beeuni import ApiError, Beeuni, Project, Session, models, runs_unasked
from beeuni_client.api.projects import get_agent_config

from ._terminal import one_line

# Only an agent's settings name the project's default, so those of a built-in one are read first.
BUILT_IN_AGENTS = {"newer": "mybeeuni", "older": "build"}
# Before this version of the manifest, rules in the sandbox's own files apply too.
FIRST_MANIFEST_WITH_ALL_RULES = 3
ACTS = {"bash": "commands", "edit": "edits"}
CLONE_SECONDS = 120
POLL_SECONDS = 0.5
DECLARE_REPOSITORY = "list one under the agent's `workspace.repos` in beeuni.yaml"


@dataclass(frozen=True)
class Asking:
    agent: str | None
    asks: dict[str, bool | None]
    """Whether it asks before, or refuses, `commands` and `edits`. None is unknown."""
    explanation: str


@dataclass(frozen=True)
class Repository:
    present: bool | None
    """None is unknown."""
    explanation: str


def check_asking(client: Beeuni, project_id: str, agent: str | None, *, is_newer: bool) -> Asking:
    try:
        config = _read_config(client, project_id, agent or BUILT_IN_AGENTS["newer" if is_newer else "older"])
        if not agent and config.default_agent not in (None, config.agent):
            config = _read_config(client, project_id, str(config.default_agent))
    except ApiError as error:
        unknown = dict.fromkeys(ACTS.values())
        return Asking(agent, unknown, one_line(f"unknown, as the agent's settings could not be read: {error.message}"))

    behavior = config.block and (config.block.behavior or config.block.opencode)
    unasked = [ACTS[each] for each in runs_unasked(behavior and behavior.permission)]
    is_certain = (config.schema_version or 0) >= FIRST_MANIFEST_WITH_ALL_RULES
    asks = {act: True if act not in unasked else False if is_certain else None for act in ACTS.values()}
    name = one_line(f"the agent {config.agent!r}")
    if not unasked:
        return Asking(config.agent, asks, f"{name} asks before commands and edits")
    problem = f"{name} {'does' if is_certain else 'might'} not ask before {' and '.join(unasked)}"
    place = "in beeuni.yaml" if is_certain else "in the front matter of its .md file"
    cure = f"A Policy needs an agent of your own with `permission: {{bash: ask, edit: ask}}` {place}"
    return Asking(config.agent, asks, f"{problem}. {cure}")


def check_repository(project: Project, agent: str | None, *, is_newer: bool, may_boot: bool) -> Repository:
    if not is_newer:
        return Repository(True, "the project is checked out in /workspace as the sandbox boots")
    if not may_boot:
        return Repository(None, f"none, unless you {DECLARE_REPOSITORY}. Only a sandbox can tell: add --boot")
    session = project.sessions.create(name="beeuni doctor", agent=agent)
    try:
        clones = _finished_clones(session)
    finally:
        session.delete()
    if not clones:
        return Repository(False, f"none: /workspace starts empty. To get one, {DECLARE_REPOSITORY}")
    if unfinished := [clone for clone in clones if clone.state != "done"]:
        clone = unfinished[0]
        is_slow = clone.state in ("pending", "running")
        cause = f"is not done after {CLONE_SECONDS} s" if is_slow else f"failed: {clone.error or clone.state}"
        return Repository(None if is_slow else False, one_line(f"the clone into {clone.label} {cause}"))
    return Repository(True, one_line(f"cloned into {', '.join(clone.label for clone in clones)} after the boot"))


def _read_config(client: Beeuni, project_id: str, agent: str) -> models.AgentConfig:
    config = get_agent_config.sync(project_id, agent, client=client.raw)
    assert isinstance(config, models.AgentConfig)  # this client raises for any other reply
    return config


def _finished_clones(session: Session) -> list[models.SetupStep]:
    """Return the set-up's clones once none is under way, or as they stand at the time limit."""
    session.ensure_ready()
    deadline = time.monotonic() + CLONE_SECONDS
    while True:
        report = session.health()
        if report.health is None:
            raise ApiError(f"the sandbox did not report its health (status {report.status})")
        setup = report.health.workspace_setup
        clones = [step for step in (setup and setup.steps) or () if step.kind == "clone"]
        if time.monotonic() > deadline or not any(clone.state in ("pending", "running") for clone in clones):
            return clones
        time.sleep(POLL_SECONDS)
