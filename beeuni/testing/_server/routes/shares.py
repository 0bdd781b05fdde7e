"""Public links and previews. Of the links, only those to a transcript serve anything."""

import re
import secrets
import time
import uuid

from ..._wire import Json, Refusal, epoch_seconds, timestamp
from ..bodies import JSONResponse
from ..routing import SESSION, Call, route
from .transcripts import compact

SHARES = SESSION + "/public-shares"
PREVIEWS = {"web": 3000, "vite": 5173, "dev-server": 8080, "api-docs": 8001}
RESERVED_PORTS = (22, 4096, 8000)


@route("GET", SHARES)
async def list_shares(call: Call) -> Json:
    return {"shares": call.session.shares[::-1]}


@route("POST", SHARES)
async def create_share(call: Call) -> JSONResponse:
    session = call.managed_session
    body = call.fields(transcript=bool, file=dict, preview=dict, preview_id=str, label=str, expires_at=str, mode=str)
    kind = "transcript" if body.get("transcript") else "file" if "file" in body else "preview"
    if kind == "transcript":
        if body.keys() & {"file", "preview", "preview_id"}:
            raise Refusal(400, "a transcript share takes no other target")
        for share in session.shares:
            if share["resource_type"] == kind and _is_live(share):
                return JSONResponse({"share": share})
    # As on the service, a request that names no known target publishes the first preview.
    port = body.get("preview", {}).get("port") or PREVIEWS.get(body.get("preview_id", ""), PREVIEWS["web"])
    if port in RESERVED_PORTS:
        raise Refusal(400, "that port cannot be shared")
    if "expires_at" in body:
        epoch_seconds(body["expires_at"])
    share = {
        "share_id": str(uuid.uuid4()),
        "public_token": secrets.token_urlsafe(24),
        "public_url": None,
        "session_id": session.id,
        "project_id": call.platform.project_id,
        "resource_type": kind,
        "label": body.get("label", kind),
        "path": body.get("preview", {}).get("path", "/"),
        "port": port if kind == "preview" else None,
        "file_path": _file_path(body["file"].get("path")) if kind == "file" else None,
        "mode": body.get("mode", "view"),
        "expires_at": body.get("expires_at"),
        "revoked_at": None,
        "created_at": timestamp(),
    }
    session.shares.append(share)
    return JSONResponse({"share": share}, 201)


@route("DELETE", SHARES + "/{share_id}")
async def revoke_share(call: Call) -> Json:
    for share in call.managed_session.shares:
        if share["share_id"] == call.params["share_id"]:
            share["revoked_at"] = share["revoked_at"] or timestamp()
            return {"share": share}
    raise Refusal(404, "share not found")


@route("GET", "/v1/public/session-shares/{token}/messages", public=True)
async def get_shared_transcript(call: Call) -> Json:
    for session in call.platform.sessions.values():
        for share in session.shares:
            if (
                call.params["token"] in (share["public_token"], share["share_id"])
                and share["resource_type"] == "transcript"
            ):
                if session.deleted or not _is_live(share):
                    raise Refusal(410, "the link was revoked or has expired")
                transcript = await compact(session, 200, 4000)
                if not transcript["available"]:
                    raise Refusal(503, "the session is not running, and nothing is saved")
                for message in transcript["messages"]:
                    del message["id"], message["parent_id"], message["error"]
                return transcript
    raise Refusal(404, "share not found")


@route("GET", SESSION + "/previews")
async def list_previews(call: Call) -> Json:
    _ = call.session
    fixed = {"path": "/", "source": "default", "status": "unknown"}
    return {"candidates": [{"id": name, "label": name, "port": port, **fixed} for name, port in PREVIEWS.items()]}


@route("GET", "/v1/p/config")
async def get_proxy_config(call: Call) -> Json:
    return {"preview_url_template": call.platform.values.preview_url_template}


def _file_path(given: object) -> str:
    """The service takes every path to be in the workspace, whether or not it starts with a slash."""
    names = [name for name in re.sub("^(/workspace/?)?(workspace/?)?", "", str(given or "")).split("/") if name]
    if not names or {".", ".."} & set(names):
        raise Refusal(400, "that path cannot be shared")
    return "/".join(["/workspace", *names])


def _is_live(share: Json) -> bool:
    return not share["revoked_at"] and not (share["expires_at"] and epoch_seconds(share["expires_at"]) <= time.time())
