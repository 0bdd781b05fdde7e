"""The server's list of its own operations."""

from ..._wire import Json
from .. import newer, older
from ..routing import ROUTES, Call, route


@route("GET", "/v1/openapi.json", public=True)
async def get_openapi(call: Call) -> Json:
    paths: dict[str, Json] = {}
    values = call.platform.values
    missing = newer.missing(values.newer_server) | (older.MISSING if values.older_server else set())
    for each in ROUTES:
        if each.path.startswith("/v1/") and each.operation not in missing:
            paths.setdefault(each.path.removeprefix("/v1"), {})[each.method.lower()] = {"operationId": each.operation}
    info = {"title": "Beeuni, local server", "version": "1"}
    return {"openapi": "3.1.0", "info": info, "servers": [{"url": "/v1"}], "paths": paths}
