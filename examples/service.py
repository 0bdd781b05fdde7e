"""A FastAPI service that relays a turn to a browser, and takes its approvals over HTTP.

    pip install --upgrade fastapi uvicorn
    export SERVICE_TOKEN=...   # your users' token; `beeuni serve` prints the other settings
    uvicorn --app-dir examples service:app

It keeps no state, so any worker can take any request. service.html is its page.
"""

import json
import os
import pathlib
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import APIRouter, Body, Cookie, Depends, FastAPI, Header, HTTPException, Path, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Json, StringConstraints

from beeuni import ApiError, AsyncBeeuni, AsyncSession, BeeuniError, Receipt, TextCursor, models

LABEL = "relay"
Text = Annotated[str, Body(embed=True, pattern=r"\S", max_length=100_000)]
NotBlank = Annotated[str, StringConstraints(pattern=r"\S")]
TextFiles = Annotated[dict[NotBlank, NotBlank] | None, Body(max_length=20, description="Each file's name and text")]
TurnId = Annotated[str, Path(pattern=r"^[\w-]{1,64}$")]
Cursor = Annotated[Json[TextCursor] | None, Header()]


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
    token, project_id = os.environ["SERVICE_TOKEN"], os.environ["BEEUNI_PROJECT_ID"]
    async with AsyncBeeuni() as client:  # one client serves every request
        yield {"client": client, "project_id": project_id, "token": token}


async def authenticate(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    relay_token: Annotated[str, Cookie()] = "",
) -> None:
    """Whoever approves an ask can run commands in the sandbox. Put your own login here."""
    given = bearer.credentials if bearer else relay_token
    if not given or not secrets.compare_digest(given.encode(), request.state.token.encode()):
        raise HTTPException(401, "wrong token")


async def find_client(
    request: Request, x_beeuni_key: Annotated[str | None, Header(pattern=r"^[!-~]+$")] = None
) -> AsyncBeeuni:
    """A tenant may bring a Beeuni key of its own. Tenants share the client's connections, and nothing else."""
    client: AsyncBeeuni = request.state.client
    return client if x_beeuni_key is None else client.with_options(api_key=x_beeuni_key)


TenantsClient = Annotated[AsyncBeeuni, Depends(find_client)]


async def find_record(request: Request, client: TenantsClient, session_id: UUID) -> models.SessionInfo:
    """The Beeuni key reaches the whole project, so keep clients to the sessions of this service."""
    record = await client.session(request.state.project_id, session_id).get()
    if LABEL not in (record.labels or []):
        raise HTTPException(404, "no such session")
    return record


Record = Annotated[models.SessionInfo, Depends(find_record)]


async def find_session(client: TenantsClient, record: Record) -> AsyncSession:
    return client.session(record.project_id, record.session_id)


async def find_receipt(record: Record, turn_id: TurnId) -> Receipt:
    if (stored := record.metadata.get(f"{LABEL}.{turn_id}")) is None:
        raise HTTPException(404, "no such turn")
    return Receipt.from_dict(stored)


OurSession = Annotated[AsyncSession, Depends(find_session)]
OurTurn = Annotated[Receipt, Depends(find_receipt)]
app = FastAPI(lifespan=lifespan)
routes = APIRouter(dependencies=[Depends(authenticate)])


@app.exception_handler(BeeuniError)
async def report(request: Request, error: BeeuniError) -> JSONResponse:
    return JSONResponse(
        error.to_dict(), error.status if isinstance(error, ApiError) and error.status in (404, 409) else 502
    )


@app.get("/")
async def page() -> FileResponse:
    return FileResponse(pathlib.Path(__file__).with_suffix(".html"))


@routes.post("/login", status_code=204)
async def log_in(request: Request, response: Response) -> None:
    """An EventSource sends no header of your choice, but it sends cookies."""
    is_https = request.url.scheme == "https"
    response.set_cookie("relay_token", request.state.token, httponly=True, samesite="strict", secure=is_https)


@routes.post("/sessions", status_code=201)
async def create_session(request: Request, client: TenantsClient) -> dict[str, str]:
    session = await client.project(request.state.project_id).sessions.create(labels=[LABEL])
    return {"session_id": session.session_id}


@routes.put("/sessions/{session_id}/turns/{turn_id}", status_code=204)
async def send(session: OurSession, turn_id: TurnId, prompt: Text, files: TextFiles = None) -> None:
    """The client names the turn, so the same request again runs nothing twice."""
    attached = [(name, text.encode()) for name, text in (files or {}).items()]
    receipt = (await session.send(prompt, files=attached, idempotency_key=turn_id)).to_dict()
    receipt["request"]["parts"] = []  # the prompt is stored by now, and may be too long for the metadata
    await session.update(metadata={f"{LABEL}.{turn_id}": receipt})


@routes.get("/sessions/{session_id}/turns/{turn_id}/events", response_class=EventSourceResponse)
async def relay(session: OurSession, receipt: OurTurn, last_event_id: Cursor = None) -> AsyncIterator[ServerSentEvent]:
    """Any number of tabs may watch. One that reconnects sends the last event's id, and gets only the text it lacks."""
    cursor = last_event_id or TextCursor()
    try:
        # "wait" shows each ask as an event, and leaves the answer to the routes below.
        async with session.turn(receipt, on_permission="wait", on_question="wait") as turn:
            async for event in turn:
                for new in cursor.advance(event):
                    yield ServerSentEvent(event=new.type, data=new.to_dict(), id=json.dumps(cursor.to_dict()))
            yield ServerSentEvent(event="answer", data={"text": (await turn.result()).text})
    except BeeuniError as error:
        yield ServerSentEvent(event="failure", data=error.to_dict())  # "error" is the EventSource's own


@routes.post("/sessions/{session_id}/turns/{turn_id}/cancel", status_code=204)
async def cancel(session: OurSession, receipt: OurTurn) -> None:
    async with session.turn(receipt) as turn:
        if not await turn.abort():
            raise HTTPException(409, "that turn is over already")


@routes.get("/sessions/{session_id}/history")
async def history(session: OurSession) -> list[dict[str, str]]:
    """It wakes no sandbox."""
    transcript = await session.transcript(limit=200, detail="full")
    return [{"role": message.role, "text": message.text} for message in transcript.messages if message.text]


@routes.post("/sessions/{session_id}/permissions/{ask_id}", status_code=204)
async def decide(
    session: OurSession, ask_id: str, decision: Annotated[Literal["once", "reject"], Body(embed=True)]
) -> None:
    if not await session.answer_permission(ask_id, decision):
        raise HTTPException(409, "that ask is settled already")


@routes.post("/sessions/{session_id}/questions/{ask_id}", status_code=204)
async def answer(session: OurSession, ask_id: str, answers: Annotated[list[list[str]], Body(embed=True)]) -> None:
    if not await session.answer_question(ask_id, answers):
        raise HTTPException(409, "that ask is settled already")


@routes.post("/sessions/{session_id}/stop", status_code=204)
async def stop_session(session: OurSession) -> None:
    """A sandbox is billed until it stops."""
    await session.stop()


app.include_router(routes)
