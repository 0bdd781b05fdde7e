"""The loop behind `beeuni chat`: read a prompt, and show its turn."""

from __future__ import annotations

import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings

from beeuni import BeeuniError, Session, Turn, TurnError, TurnResult

from . import _asks
from ._allow import Allowed
from ._changes import show_patch
from ._exits import Terminated, explain
from ._here import Here
from ._markdown import ChatDisplay
from ._options import state_folder
from ._terminal import note, one_line

HELP = "Enter sends, and Alt-Enter starts a new line. /diff shows the changes. Ctrl-D or /exit leaves."
# How long an aborted turn gets to end, so that its cost can be shown.
ABORT_SECONDS = 15


class Conversation:
    def __init__(self, session: Session, allowed: Allowed, max_cost: float | None, here: Here | None) -> None:
        self._session = session
        self._here = here
        self._max_cost = max_cost
        self._display = ChatDisplay()
        self._on_permission = allowed.handler(self._on_a_still_screen(_asks.decide))

    def hold(self) -> None:
        editor = _line_editor()
        # The usual handler starts a new line, which would leave a part of the preview on the screen.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        note(HELP)
        while True:
            try:
                match (line := editor.prompt()).strip():
                    case "":
                        pass
                    case "/exit" | "/quit":
                        return
                    case "/diff":
                        show_patch(self._session.diff(since=self._here.checkpoint if self._here else None))
                    case word if re.fullmatch(r"/[a-z?]*", word):
                        note(HELP)
                    case _:
                        self._take_turn(line)
            except EOFError:
                return
            except Terminated:
                raise
            except KeyboardInterrupt:
                note("Ctrl-D leaves the chat.")
            except (BeeuniError, ValueError, OSError) as error:
                note(f"[error] {one_line(explain(error)[1])}", "red")
                if isinstance(error, TurnError):
                    _show_cost(error.result)

    def _take_turn(self, prompt: str) -> None:
        turn = self._session.run_stream(
            prompt,
            on_permission=self._on_permission,
            on_question=self._on_a_still_screen(_asks.answer),
            max_cost=self._max_cost,
        )
        with ExitStack() as stack:
            with self._display.working():
                self._session.ensure_ready(on_progress=self._display.on_boot)
            if self._here:
                self._here.upload()
            is_sent = False
            try:
                with self._display.working():
                    with _holding_back_ctrl_c():  # until there is a turn to abort
                        stack.enter_context(turn)
                        is_sent = True
                    for event in turn:
                        self._display.on_event(event)
            except KeyboardInterrupt as interrupt:
                if isinstance(interrupt, Terminated) or not is_sent:
                    raise
                return self._abort(turn)
            self._show(turn.result())

    def _abort(self, turn: Turn) -> None:
        turn.abort()
        try:
            result = self._session.wait(turn.receipt, on_permission="wait", on_question="wait", timeout=ABORT_SECONDS)
        except TurnError as error:
            if error.code not in ("ABORTED", "WITHDRAWN"):
                raise
            note("[aborted]", "yellow")
            return _show_cost(error.result)
        note("[finished] the turn had ended before Ctrl-C", "yellow")
        self._show(result)

    def _show(self, result: TurnResult) -> None:
        self._display.on_answer(result.text)
        _show_cost(result)
        if self._here:
            self._here.apply()

    def _on_a_still_screen(self, handler: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def handle(ask: Any) -> Any:
            with self._display.paused():
                _discard_typed_keys()
                try:
                    return handler(ask)
                except KeyboardInterrupt:
                    note("")
                    raise

        return handle


def _show_cost(result: TurnResult | None) -> None:
    if result:
        usage = result.usage
        read = usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens
        written = usage.output_tokens + usage.reasoning_tokens
        cost = f"${usage.cost:.4f}" if usage.cost else "none reported"
        note(f"[cost] {cost}; {read:,} tokens in, {written:,} out")


def _line_editor() -> PromptSession[str]:
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    return PromptSession("> ", history=_history(), key_bindings=keys, prompt_continuation="  ")


def _history() -> History:
    with suppress(OSError):  # a home that is read-only costs only the history
        (path := state_folder() / "history").touch(0o600)
        return FileHistory(path)
    return InMemoryHistory()


def _discard_typed_keys() -> None:
    """What was typed before an ask showed must not answer it."""
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """The first Ctrl-C takes effect after the block, and a second at once."""
    pressed = []

    def hold_back(number: int, frame: object) -> None:
        pressed.append(number)
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, hold_back)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
