"""Who sees a session, and who is told about it."""

from ..._wire import Json, Refusal, timestamp
from ..platform import VISIBILITIES, Platform
from ..routing import SESSION, UUID, Call, route


@route("PUT", SESSION + "/sharing")
async def set_sharing(call: Call) -> Json:
    session, body = call.managed_session, call.fields("mode", mode=str, memberIds=list, groupIds=list)
    if body["mode"] not in VISIBILITIES:
        raise Refusal(400, "mode is private, project or members")
    session.sharing = body
    return session.to_json()


@route("GET", SESSION + "/participants")
async def get_participants(call: Call) -> Json:
    sharing = call.session.sharing
    others = [
        {"is_viewer": False, **member}
        for member in call.platform.values.members
        if sharing["mode"] == "project" or member["user_id"] in sharing.get("memberIds", [])
    ]
    people = [{**_user(call.platform), "is_viewer": True}, *others]
    return {"participants": people[:20], "total": len(people), "multi_user": len(people) > 1}


@route("GET", SESSION + "/message-authors")
async def get_message_authors(call: Call) -> Json:
    author = {"kind": "member", **_user(call.platform)}
    return {"authors": {row.message_id: author for row in call.session.inbox.delivered()}, "initial_author": None}


@route("GET", SESSION + "/watch")
async def get_watch(call: Call) -> Json:
    call.platform.require_feature("notification_center")
    return {"watching": call.session.watching}


@route("PUT", SESSION + "/watch")
async def set_watch(call: Call) -> Json:
    call.platform.require_feature("notification_center")
    call.session.watching = call.fields("watching", watching=bool)["watching"]
    return {"watching": call.session.watching}


@route("PUT", SESSION + "/presence")
async def report_presence(call: Call) -> Json:
    if not call.session.platform.values.logged_in:
        raise Refusal(403, "presence needs a login token")
    body = call.fields("tab_id", "active", tab_id=str, active=bool, alerts=bool)
    if not UUID.fullmatch(body["tab_id"]):
        raise Refusal(400, "tab_id must be a UUID")
    return {"ok": True, "awake_until": timestamp(90) if body["active"] else None}


def _user(platform: Platform) -> Json:
    return {"user_id": platform.user_id, "name": "Local user", "email": None, "avatar_url": None}
