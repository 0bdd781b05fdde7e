"""`beeuni run`."""

import json as jsonlib
import math
import os
import stat
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from beeuni import ApiError, RuntimeUnavailableError, Session, TurnError, TurnTimeoutError, checked_files

from . import _asks, _last
from ._allow import Allowed
from ._display import Display
from ._exits import EXPECTED, CommandError, Exit, explain
from ._here import Here, HereFlag, for_this_checkout
from ._options import (
    AgentName,
    Base,
    Json,
    MaxCost,
    Model,
    Positive,
    ProjectId,
    SessionName,
    Variant,
    check_base,
    find_session,
    name_from,
)
from ._progress import progress_bar
from ._sandbox import awake
from ._serve import Local
from ._terminal import note, write, write_json
from ._visit import Visit

BOOT_SECONDS = 180
MAX_STDIN_BYTES = 12 * 2**20
MAX_SCHEMA_BYTES = 2**20
TOP_KEYWORDS = {"type", "properties", "required", "items", "enum", "const", "$ref", "allOf", "anyOf", "oneOf", "if"}


def run(
    *prompt: str,
    project: ProjectId = None,
    here: HereFlag = False,
    file: list[Path] | None = None,
    session: str | None = None,
    name: SessionName = None,
    base: Base = None,
    model: Model = None,
    variant: Variant = None,
    agent_name: AgentName = None,
    timeout: Positive = None,
    idempotency_key: str | None = None,
    allowed: Allowed = Allowed(),
    max_cost: MaxCost = None,
    schema: Path | None = None,
    keep: bool = False,
    json: Json = False,
    local: Local = Local(),
) -> None:
    """Run one turn. A terminal sees the answer as it comes, and a pipe gets exactly its text.

    Args:
        prompt: What the agent should do. Default is stdin; a - after it adds stdin to it.
        file: Attach these files.
        session: Run in this session, and leave its sandbox as it was found. The start of its id will do. Default is
            a new one.
        timeout: Seconds to wait for the answer, the boot included. There is no limit by default.
        idempotency_key: Names the work. The same command with the same key joins it, or prints its answer. The
            turn then goes on if the command ends early, even past --max-cost.
        schema: A JSON Schema file. The answer is checked against it, and printed as JSON.
        keep: Leave the sandbox running, if this had to start it.
    """
    display = Display(streams=sys.stdout.isatty() and not (json or schema))
    reported: list[ApiError] = []

    with _reporting(json) as report, ExitStack() as stack:
        local.check(outlives_the_call=session is not None or keep)
        allowed.check()
        check_base(base, is_new=session is None)
        local = for_this_checkout(local) if here else local
        text = _read_prompt(prompt)
        output_type = _read_schema(schema) if schema else None
        terms: dict[str, Any] = {"variant": variant, "max_cost": max_cost, "output_type": output_type}
        files = stack.enter_context(checked_files(file or []))
        connection = local.connect(project, for_policy=allowed.is_policy, on_error=reported.append)
        client, project = stack.enter_context(connection)
        choices: dict[str, Any] = {"model": model, "agent": agent_name}
        # A turn that is never entered checks its arguments and sends nothing, so a mistake boots no billed sandbox.
        client.session(project, uuid.uuid4()).run_stream(text, **choices, **terms, idempotency_key=idempotency_key)
        deadline = time.monotonic() + (timeout or math.inf)
        if session is None:
            handle = client.project(project).sessions.create(
                name=name or name_from(text), base_ref=base, **choices, idempotency_key=idempotency_key
            )
        else:
            handle = find_session(client, project, session)
            if name:
                handle.update(name=name)
        report["session_id"] = handle.session_id
        if session is not None:  # the saved transcript may have the answer to a prompt with a key
            stack.enter_context(awake(handle, keep, may_stay_off=idempotency_key is not None))
        visit = Visit(handle, idempotency_key, reported, stops=session is None and not keep, has_budget=bool(max_cost))
        stack.enter_context(_ending_with_the_server() if local.local else visit)
        stack.callback(display.end_line)

        note(f"[session] {handle.session_id}")
        if not local.local:
            _last.remember(handle)
        if not (idempotency_key and _is_stopped(handle)):  # the saved transcript may have the answer
            _boot(handle, display, deadline)
        checkout = Here(handle, is_new=session is None and idempotency_key is None, is_local=local.local)
        if here:
            stack.enter_context(checkout.saying_what_is_left())
            checkout.upload()
        with progress_bar("[upload]") as on_upload_progress:
            turn = handle.run_stream(
                text,
                files=files,
                on_upload_progress=on_upload_progress,
                **choices,
                **terms,
                idempotency_key=visit.key,
                on_permission=allowed.handler(_asks.decide),
                on_question=_asks.answer,
                timeout=timeout and max(deadline - time.monotonic(), 0),
            )
            stack.enter_context(turn)
        visit.is_sent, report["receipt"] = True, turn.receipt.to_dict()
        for event in turn:
            display.on_event(event)
        result = turn.result()
        display.on_answer(result.text)
        report.update(text=result.text, output=result.output, usage=result.usage.to_dict())
        if schema and not json:
            write_json(result.output)
        elif not (json or sys.stdout.isatty()):
            write(result.text)
        if here:
            display.end_line()
            report["applied"] = checkout.apply()


def _is_stopped(session: Session) -> bool:
    try:
        return session.get().status == "stopped"
    except ApiError:  # a new session may be 404 for a moment, which the boot allows for
        return False


def _boot(session: Session, display: Display, deadline: float) -> None:
    display.show_phase("starting")  # the server holds its first answer for up to half a minute
    seconds = max(min(BOOT_SECONDS, deadline - time.monotonic()), 0)
    try:
        session.ensure_ready(ready_timeout=seconds, on_progress=display.on_boot)
    except RuntimeUnavailableError as error:
        if error.start and error.start.stage == "stopped":
            return  # another holder of the session has just left it, and the turn wakes it if need be
        if time.monotonic() < deadline:
            raise
        raise CommandError("the sandbox did not boot within --timeout; no prompt was sent", Exit.TIMEOUT) from error


def _read_prompt(words: tuple[str, ...]) -> str:
    parts = [" ".join(word for word in words if word != "-")]
    if "-" in words or not (words or sys.stdin.isatty()):
        piped = sys.stdin.buffer.read(MAX_STDIN_BYTES + 1)
        if len(piped) > MAX_STDIN_BYTES:
            raise CommandError(f"stdin holds over {MAX_STDIN_BYTES >> 20} MiB; attach it with --file")
        try:
            parts.append(piped.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise CommandError("stdin is not UTF-8 text; convert it, or attach it with --file") from None
    elif words and stat.S_IFMT(os.fstat(0).st_mode) in (stat.S_IFIFO, stat.S_IFREG):
        # It may belong to a shell loop around us, or never end.
        note("[stdin] not read; add - after the prompt to send it too")
    if not (text := "\n\n".join(filter(None, parts))).strip():
        raise CommandError('no prompt: give one as in `beeuni run "Why does CI fail?"`, or on stdin')
    return text


def _read_schema(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(MAX_SCHEMA_BYTES + 1)
    name = f"--schema {str(path)!r}"
    if len(content) > MAX_SCHEMA_BYTES:
        raise CommandError(f"{name} is over the limit of {MAX_SCHEMA_BYTES >> 20} MiB")
    try:
        schema = jsonlib.loads(content)
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{name} is not JSON in UTF-8: {error}") from None
    # A sample answer, or a schema inside a wrapper, is a valid schema too: one that accepts anything.
    if not isinstance(schema, dict) or TOP_KEYWORDS.isdisjoint(schema):
        raise CommandError(f'{name} must be a JSON Schema, with a keyword such as "type" at its top')
    return schema


@contextmanager
def _ending_with_the_server() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, TurnTimeoutError) as error:
        error.add_note("the turn ended with the local server; on `beeuni serve` you could rejoin it")
        raise


@contextmanager
def _reporting(json: bool) -> Iterator[dict[str, Any]]:
    """Collect the object that `--json` prints, however the turn ends."""
    report: dict[str, Any] = dict.fromkeys(["text", "output", "usage", "session_id", "receipt", "error"])
    try:
        yield report
    except EXPECTED as error:
        status, message = explain(error)
        report["error"] = {"code": getattr(error, "code", None) or status.name, "message": message}
        if isinstance(error, TurnError) and error.result:
            report["usage"] = error.result.usage.to_dict()
        raise
    finally:
        if json:
            write_json(report)
