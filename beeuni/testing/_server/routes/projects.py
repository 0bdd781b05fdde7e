"""The one project."""

from ..._wire import Json
from ..platform import Platform
from ..routing import PROJECT, Call, route


@route("GET", "/v1/projects")
async def list_projects(call: Call) -> list[Json]:
    account_id = call.request.query_params.get("account_id", call.platform.account_id)
    return [_project(call.platform)] if account_id == call.platform.account_id else []


@route("GET", PROJECT)
async def get_project(call: Call) -> Json:
    call.require_project()
    return _project(call.platform)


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
