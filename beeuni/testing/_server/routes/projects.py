"""The one project."""

from ..._agents.opencode import OpenCodeAgent
from ..._wire import Json
from ..platform import Platform
from ..routing import PROJECT, Call, route

DEFAULT_AGENT = "build"


@route("GET", "/v1/projects")
async def list_projects(call: Call) -> list[Json]:
    account_id = call.request.query_params.get("account_id", call.platform.account_id)
    return [_project(call.platform)] if account_id == call.platform.account_id else []


@route("GET", PROJECT)
async def get_project(call: Call) -> Json:
    call.require_project()
    return _project(call.platform)


@route("GET", PROJECT + "/agents/{agent_name}/config")
async def get_agent_config(call: Call) -> Json:
    call.require_project()
    name, values = call.params["agent_name"], call.platform.values
    rules, default = values.agent_permissions.get(name, values.permission), DEFAULT_AGENT
    if isinstance(agent := call.platform.agent, OpenCodeAgent):
        rules, default = agent.permission(name), agent.default_agent
    version, key = (3, "behavior") if values.newer_server else (2, "opencode")
    block = {key: {} if rules is None else {"permission": rules}}
    return {"agent": name, "schema_version": version, "default_agent": default, "block": block}


def _project(platform: Platform) -> Json:
    return {
        "project_id": platform.project_id,
        "account_id": platform.account_id,
        "name": "Local project",
        "repo_url": platform.workspaces.repo.as_uri() if platform.workspaces.repo else "",
        "default_branch": "HEAD",
        "status": "active",
        "metadata": {},
        "experimental": platform.values.features,
        "created_at": platform.created_at,
        "updated_at": platform.created_at,
    }
