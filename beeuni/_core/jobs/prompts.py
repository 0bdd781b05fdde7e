"""Keys for the prompts of one call of `work`, which come out the same when it is called again."""

from __future__ import annotations

import threading
from collections import defaultdict

from .record import digest, prompt_key


class PromptKeys:
    """A prompt is known by its text, and by how often that text has been sent before."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, int] = defaultdict(int)
        self._unused: defaultdict[str, list[str]] = defaultdict(list)
        self._texts: dict[str, str] = {}
        """The digest of the text that each key was made for."""
        self._lock = threading.Lock()

    def take(self, text: str) -> str:
        name = digest(text)
        with self._lock:
            if self._unused[name]:
                return self._unused[name].pop()
            self._counts[name] += 1
            key = prompt_key(name, self._counts[name])
            self._texts[key] = name
            return key

    def give_back(self, key: str | None) -> None:
        """Its prompt was not sent. A rerun may not meet that failure, so it must not shift the later keys."""
        with self._lock:
            if key in self._texts:
                self._unused[self._texts[key]].append(key)
