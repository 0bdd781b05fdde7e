"""The loop behind `beeuni chat`: read a prompt, and show its turn."""

from __future__ import annotations

import re
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from beeuni import ApiError, BeeuniError, Session, Turn, TurnError, TurnResult

from . import _asks
from ._allow import Allowed
from ._changes import list_files, naming_flags, show_patch
from ._chat_display import ChatDisplay
from ._editor import line_editor
from ._exits import Terminated, explain
from ._here import Here
from ._options import name_from, state_folder
from ._terminal import note, one_line

HELP = "Enter sends, and Alt-Enter starts a new line. /diff [--stat] [PATH] shows changes. Ctrl-D or /exit leaves."
# A first word such as /model, but not a path such as /etc/hosts; or a word that would leave another program.
MEANT_AS_A_COMMAND = re.compile(r"/([a-z?][^/\s]*)?(\s|$)|(exit|quit|:q)\s*$", re.IGNORECASE)
# How long an aborted turn gets to end, so that its cost can be shown.
ABORT_SECONDS = 15


class Conversation:
    def __init__(
        self,
        session: Session,
        allowed: Allowed,
        here: Here | None,
        *,
        max_cost: float | None,
        variant: str | None,
        needs_a_name: bool,
    ) -> None:
        self._session = session
        self._here = here
        self._max_cost = max_cost
        self._variant = variant
        self._needs_a_name = needs_a_name
        self._display = ChatDisplay()
        self._on_permission = allowed.handler(self._on_a_still_screen(_asks.decide))

    def hold(self) -> None:
        editor = line_editor(_history())
        # The usual handler starts a new line, which would leave a part of the preview on the screen.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        note(HELP)
        while True:
            try:
                line = editor.prompt("> ")
                if line.strip() in ("/exit", "/quit"):
                    return
                self._act_on(line)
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

    def _act_on(self, line: str) -> None:
        match line.split():
            case []:
                pass
            case ["/help" | "/?"]:
                note(HELP)
            case ["/diff", *words] if all(word == "--stat" or not word.startswith("-") for word in words):
                self._show_diff([word for word in words if word != "--stat"], is_stat="--stat" in words)
            case _ if MEANT_AS_A_COMMAND.match(line):
                note("[not sent] that is no command; to send it to the agent, start it with a space", "yellow")
                note(HELP)
            case _:
                self._take_turn(line)

    def _show_diff(self, paths: list[str], *, is_stat: bool) -> None:
        with naming_flags():
            diff = self._session.diff(since=self._here.checkpoint if self._here else None, paths=paths or None)
        list_files(diff, json=False) if is_stat else show_patch(diff)

    def _name_after(self, prompt: str) -> None:
        if self._needs_a_name:
            self._needs_a_name = False
            with suppress(ApiError):  # the turn matters more than the name
                self._session.update(name=name_from(prompt))

    def _take_turn(self, prompt: str) -> None:
        turn = self._session.run_stream(
            prompt,
            on_permission=self._on_permission,
            on_question=self._on_a_still_screen(_asks.answer),
            max_cost=self._max_cost,
            variant=self._variant,
        )
        with ExitStack() as stack:
            with self._display.working():
                self._name_after(prompt)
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
            self._here.apply(goes_on=True)

    def _on_a_still_screen(self, handler: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def handle(ask: Any) -> Any:
            with self._display.paused():
                return handler(ask)

        return handle


def _show_cost(result: TurnResult | None) -> None:
    if result:
        usage = result.usage
        read = usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens
        written = usage.output_tokens + usage.reasoning_tokens
        cost = f"${usage.cost:.4f}" if usage.cost else "none reported"
        note(f"[cost] {cost}; {read:,} tokens in, {written:,} out")


def _history() -> History:
    with suppress(OSError):  # a home that is read-only costs only the history
        (path := state_folder() / "history").touch(0o600)
        return FileHistory(path)
    return InMemoryHistory()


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
