"""Reads what a person types or pastes. A paste is one text, however many lines it has."""

import math
import sys
import time

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import History
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

# Nobody presses Enter this soon after a paste.
PASTE_SECONDS = 0.2


def line_editor(history: History | None = None) -> PromptSession[str]:
    """Return an editor that draws on stderr, as stdout may be a pipe."""
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    keys.add("enter", filter=~is_searching)(_Enter().press)
    return PromptSession(history=history, key_bindings=keys, prompt_continuation="  ", output=create_output(sys.stderr))


class _Enter:
    """Tells the key from a line break in a paste that the terminal has not marked as one.

    No terminal marks a paste that is made while the agent works, and some mark none.
    """

    def __init__(self) -> None:
        self._pasted_at = -math.inf

    def press(self, event: KeyPressEvent) -> None:
        has_text_behind_it = any(key.data.isprintable() for key in event.app.key_processor.input_queue)
        if has_text_behind_it or time.monotonic() - self._pasted_at < PASTE_SECONDS:
            self._pasted_at = time.monotonic()
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()
