"""Change requests, on the branches of the server's repository."""

import asyncio
import uuid

from ..._wire import Json, Refusal, timestamp
from ..bodies import JSONResponse
from ..branches import Branches
from ..routing import PROJECT, Call, route

CHANGE_REQUESTS = PROJECT + "/change-requests"
ONE = CHANGE_REQUESTS + "/{cr_id}"
MOST_PATCH_BYTES = 10 * 2**20


@route("POST", CHANGE_REQUESTS)
async def create_change_request(call: Call) -> JSONResponse:
    branches, records = _branches(call), call.platform.change_requests
    body = call.fields("title", "head_ref", title=str, head_ref=str, description=str, base_ref=str, session_id=str)
    session = call.platform.sessions.get(body.get("session_id", ""))
    base_ref = body.get("base_ref") or (session and session.base_ref) or await asyncio.to_thread(branches.default)
    commits = await asyncio.to_thread(branches.compare, base_ref, body["head_ref"])
    if commits["head_sha"] == commits["merge_base"]:
        raise Refusal(422, f"the branch has no commit that {base_ref} lacks", code="CR_HEAD_NOT_AHEAD")
    record = {
        "cr_id": str(uuid.uuid4()),
        "number": len(records) + 1,
        "title": body["title"],
        "description": body.get("description", ""),
        "status": "open",
        "base_ref": base_ref,
        "head_ref": body["head_ref"],
        "base_commit_sha": commits["base_sha"],
        "head_commit_sha": commits["head_sha"],
        "merge_commit_sha": None,
        "origin_session_id": session.id if session else None,
        "created_at": timestamp(),
    }
    records.append(record)
    return JSONResponse(record, 201)


@route("GET", CHANGE_REQUESTS)
async def list_change_requests(call: Call) -> Json:
    call.require_project()
    query, limit, cursor = call.request.query_params, call.limit(50, 500), call.number("cursor", 10**17)
    found = [
        record
        for record in reversed(call.platform.change_requests)
        if record["number"] < cursor
        and all(query.get(name, record[name]) == record[name] for name in ("status", "origin_session_id"))
    ]
    more = {"next_cursor": str(found[limit - 1]["number"])} if len(found) > limit else {}
    return {"change_requests": found[:limit], **more}


@route("GET", ONE)
async def get_change_request(call: Call) -> Json:
    return {"change_request": _record(call)}


@route("GET", ONE + "/diff")
async def get_change_request_diff(call: Call) -> Json:
    record, branches = _record(call), _branches(call)
    if record["status"] == "open":
        await _refresh(record, branches)
    diff = await asyncio.to_thread(branches.diff, record["base_commit_sha"], record["head_commit_sha"])
    return diff | {"patch": "", "patch_truncated": True} if len(diff["patch"]) > MOST_PATCH_BYTES else diff


@route("POST", ONE + "/merge")
async def merge_change_request(call: Call) -> Json:
    record, branches = _record(call), _branches(call)
    message = call.fields(message=str).get("message", f"Merge #{record['number']}: {record['title']}")
    async with call.platform.merging:
        if record["status"] != "open":
            raise Refusal(409, f"the change request is {record['status']}")
        await _refresh(record, branches)
        base, head = record["base_commit_sha"], record["head_commit_sha"]
        merged = await asyncio.to_thread(branches.merge, record["base_ref"], base, head, message)
        record.update(status="merged", merge_commit_sha=merged)
    merge = {"merge_commit_sha": merged, "fast_forward": merged == head, "base_sha_before": base}
    return {"change_request": record, "merge": {**merge, "base_sha_after": merged}}


@route("POST", ONE + "/close")
async def close_change_request(call: Call) -> Json:
    record = _record(call)
    async with call.platform.merging:
        if record["status"] == "merged":
            raise Refusal(409, "the change request is merged")
        record["status"] = "closed"
    return record


def _branches(call: Call) -> Branches:
    call.require_project()
    if call.platform.workspaces.repo is None:
        raise Refusal(409, "there is no repository: give the local server one with repo=")
    return Branches(call.platform.workspaces.repo)


def _record(call: Call) -> Json:
    call.require_project()
    for record in call.platform.change_requests:
        if record["cr_id"] == call.params["cr_id"]:
            return record
    raise Refusal(404, "change request not found")


async def _refresh(record: Json, branches: Branches) -> None:
    """An open change request follows its two branches."""
    commits = await asyncio.to_thread(branches.compare, record["base_ref"], record["head_ref"])
    record.update(base_commit_sha=commits["base_sha"], head_commit_sha=commits["head_sha"])
