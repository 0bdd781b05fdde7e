"""A FastAPI service that relays a turn to its own clients, and takes their approvals over HTTP.

    pip install fastapi uvicorn
    export SERVICE_TOKEN=...   # your clients' bearer token; `beeuni serve` prints the other settings
    uvicorn --app-dir examples service:app

It keeps no state, so any worker can take any request. docs/asyncio.md shows the calls.
"""

import json
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import Body, Depends, FastAPI, Header, HTTPException, Path, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Json, StringConstraints

from beeuni import AsyncBeeuni, AsyncSession, BeeuniError, NotFoundError, TextCursor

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


async def authenticate(request: Request, given: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    """Whoever approves an ask can run commands in the sandbox. Put your own login here."""
    if not secrets.compare_digest(given.credentials.encode(), request.state.token.encode()):
        raise HTTPException(401, "wrong token")


async def find_client(
    request: Request, x_beeuni_key: Annotated[str | None, Header(pattern=r"^[!-~]+$")] = None
) -> AsyncBeeuni:
    """A tenant may bring a Beeuni key of its own. Tenants share the client's connections, and nothing else."""
    client: AsyncBeeuni = request.state.client
    return client if x_beeuni_key is None else client.with_options(api_key=x_beeuni_key)


TenantsClient = Annotated[AsyncBeeuni, Depends(find_client)]


async def find_session(request: Request, client: TenantsClient, session_id: UUID) -> AsyncSession:
    """The Beeuni key reaches the whole project, so keep clients to the sessions of this service."""
    session = client.session(request.state.project_id, session_id)
    if LABEL not in ((await session.get()).labels or []):
        raise HTTPException(404, "no such session")
    return session


OurSession = Annotated[AsyncSession, Depends(find_session)]
app = FastAPI(lifespan=lifespan, dependencies=[Depends(authenticate)])


@app.exception_handler(BeeuniError)
async def report(request: Request, error: BeeuniError) -> JSONResponse:
    return JSONResponse(error.to_dict(), 404 if isinstance(error, NotFoundError) else 502)


@app.post("/sessions", status_code=201)
async def create_session(request: Request, client: TenantsClient) -> dict[str, str]:
    session = await client.project(request.state.project_id).sessions.create(labels=[LABEL])
    return {"session_id": session.session_id}


@app.put("/sessions/{session_id}/turns/{turn_id}", response_class=EventSourceResponse)
async def relay(
    session: OurSession, turn_id: TurnId, prompt: Text, files: TextFiles = None, last_event_id: Cursor = None
) -> AsyncIterator[ServerSentEvent]:
    """The client names the turn. If its connection drops, the same request joins the turn and runs nothing twice."""
    cursor, attached = last_event_id or TextCursor(), [(name, text.encode()) for name, text in (files or {}).items()]
    # "wait" shows each ask as an event, and leaves the answer to the routes below.
    turn = session.run_stream(prompt, files=attached, idempotency_key=turn_id, on_permission="wait", on_question="wait")
    try:
        async with turn:
            async for event in turn:
                for new in cursor.advance(event):
                    yield ServerSentEvent(event=new.type, data=new.to_dict(), id=json.dumps(cursor.to_dict()))
            yield ServerSentEvent(event="answer", data={"text": (await turn.result()).text})
    except BeeuniError as error:
        yield ServerSentEvent(event="error", data=error.to_dict())


@app.post("/sessions/{session_id}/permissions/{ask_id}", status_code=204)
async def decide(
    session: OurSession, ask_id: str, decision: Annotated[Literal["once", "reject"], Body(embed=True)]
) -> None:
    if not await session.answer_permission(ask_id, decision):
        raise HTTPException(409, "that ask is settled already")


@app.post("/sessions/{session_id}/questions/{ask_id}", status_code=204)
async def answer(session: OurSession, ask_id: str, answers: Annotated[list[list[str]], Body(embed=True)]) -> None:
    if not await session.answer_question(ask_id, answers):
        raise HTTPException(409, "that ask is settled already")


@app.post("/sessions/{session_id}/stop", status_code=204)
async def stop_session(session: OurSession) -> None:
    """A sandbox is billed until it stops."""
    await session.stop()
