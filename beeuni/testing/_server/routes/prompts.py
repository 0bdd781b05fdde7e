"""The prompt inbox."""

import re

from ..._wire import Json, Refusal, timestamp
from ...values import Values
from ..bodies import JSONResponse
from ..inbox import Inbox, Row
from ..routing import SESSION, Call, route

MESSAGE_ID = re.compile(r"msg_[0-9a-f]{12}[A-Za-z0-9]{14}")
LISTED_ROWS = 200


@route("POST", SESSION + "/prompts")
async def create_prompt(call: Call) -> JSONResponse:
    inbox = call.session.inbox
    body = call.fields(
        *("client_message_id", "message_id", "parts"),
        client_message_id=str,
        message_id=str,
        parts=list,
        overrides=dict,
        remint_on_delivery=bool,
        client_sent_at_ms=int,
        placement=str,
        delivery=str,
    )
    if not MESSAGE_ID.fullmatch(body["message_id"]) or not 1 <= len(body["client_message_id"]) <= 128:
        raise Refusal(400, "message_id or client_message_id is malformed")
    if body.get("delivery", "queue") not in ("queue", "steer", "interrupt"):
        raise Refusal(400, "delivery must be queue, steer or interrupt")
    call.platform.require_funds()
    row, is_new = inbox.add(body)
    answer = {"prompt_id": row.prompt_id, "state": inbox.state_of(row)[0], "message_id": row.message_id}
    return JSONResponse({**answer, "deduped": not is_new, "observed_at": timestamp()}, 202 if is_new else 200)


@route("GET", SESSION + "/prompts")
async def list_prompts(call: Call) -> Json:
    inbox = call.session.inbox
    rows = [row for row in inbox.queue if row.listed][:LISTED_ROWS]
    listing = {"prompts": [_row(inbox, row, call.platform.values) for row in rows], "observed_at": timestamp()}
    if not call.platform.values.newer_server:
        return listing
    return {**listing, "sent": [_sent(row) for row in inbox.not_yet_logged()]}


@route("POST", SESSION + "/prompts/hold")
async def hold_prompts(call: Call) -> Json:
    if is_held := call.fields("held", held=bool)["held"]:
        await call.session.inbox.hold()
    else:
        call.session.inbox.release()
    listing: Json = await list_prompts(call)
    if is_held and call.platform.values.newer_server:  # there a hold lasts only until the turn has stopped
        call.session.inbox.release()
    return listing


@route("DELETE", SESSION + "/prompts/{prompt_id}")
async def delete_prompt(call: Call) -> Json:
    inbox = call.session.inbox
    row = inbox.find(call.params["prompt_id"])
    inbox.remove(row)
    content = {name: row.request.get(name) for name in ("client_message_id", "parts", "overrides")}
    return {"removed": {"prompt_id": row.prompt_id, "message_id": row.message_id, **content}}


@route("PATCH", SESSION + "/prompts/{prompt_id}")
async def edit_prompt(call: Call) -> Json:
    inbox, text = call.session.inbox, call.fields("text", text=str)["text"]
    row = inbox.find(call.params["prompt_id"])
    row.request["parts"] = [
        {"type": "text", "text": text},
        *(part for part in row.request["parts"] if part["type"] != "text"),
    ]
    return _row(inbox, row, call.platform.values)


@route("POST", SESSION + "/prompts/{prompt_id}/retry")
async def retry_prompt(call: Call) -> Json:
    inbox = call.session.inbox
    try:
        row = inbox.find(call.params["prompt_id"])
    except Refusal:
        raise Refusal(404, "no such prompt waits") from None
    inbox.retry(row)
    return _row(inbox, row, call.platform.values)


@route("GET", SESSION + "/turn")
async def get_turns(call: Call) -> Json:
    return call.session.inbox.turns.read()


def _text(row: Row) -> str:
    return "\n".join(part["text"] for part in row.request["parts"] if part["type"] == "text")


def _sent(row: Row) -> Json:
    ids = {"prompt_id": row.prompt_id, "message_id": row.message_id, "wire_message_id": row.request["message_id"]}
    return {**ids, "text": _text(row), "created_at": row.created_at}


def _delivery(row: Row, values: Values) -> Json:
    """The newer service says `steer` whatever was sent, unless the row has had to become a turn of its own."""
    if values.newer_server:
        return {"delivery": "queue" if row.steer_fallback else "steer", "steer_fallback": row.steer_fallback}
    delivery = row.request.get("delivery", "queue")
    return {"delivery": delivery, **({"steer_fallback": "unsupported"} if delivery == "steer" else {})}


def _row(inbox: Inbox, row: Row, values: Values) -> Json:
    state, reason = inbox.state_of(row)
    text = _text(row)
    return {
        "prompt_id": row.prompt_id,
        "client_message_id": row.request["client_message_id"],
        "message_id": row.message_id,
        "wire_message_id": row.request["message_id"],
        "state": state,
        "reason": reason,
        "text": text[:2000],
        "full_text": text,
        "attachments": [
            {"filename": part["filename"], "mime": part["mime"]}
            for part in row.request["parts"]
            if part["type"] == "file"
        ],
        **_delivery(row, values),
        "attempts": row.attempts,
        "last_error": row.last_error,
        "created_at": row.created_at,
        "available_at": row.created_at,
    }
