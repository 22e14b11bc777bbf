"""A cache of the solver's first two guesses, which recur and take the longest to search."""

import contextlib
import json
import os
from collections.abc import Callable, Container
from pathlib import Path

from games.engine.solver.positions import Outcome

Ranked = list[tuple[str, Outcome]]

MOST_IN_MEMORY = 32
MOST_FILES = 1024


class Openers:
    """A bounded cache in memory and, given a folder, in files that processes share.

    A name must cover all that its openers depend on, so that an entry never goes stale. The files
    only save time: one that is missing, damaged or unwritable is computed again.
    """

    def __init__(self, folder: Path | None, accepted: Container[str]) -> None:
        self._folder = folder
        self._accepted = accepted
        self._known: dict[str, Ranked] = {}

    def saved(self, name: str) -> Ranked:
        """Empty if it has yet to be computed."""
        return self._known.get(name) or self._read(name)

    def get(self, name: str, compute: Callable[[], Ranked]) -> Ranked:
        ranked = self.saved(name)
        if not ranked:
            ranked = compute()
            self._write(name, ranked)
        self._known[name] = ranked
        if len(self._known) > MOST_IN_MEMORY:
            del self._known[next(iter(self._known))]
        return ranked

    def _read(self, name: str) -> Ranked:
        if self._folder is None:
            return []
        try:
            entries = json.loads((self._folder / f"{name}.json").read_bytes())
            ranked = [(word, Outcome(*outcome)) for word, outcome in entries]
            return ranked if all(self._is_sound(*entry) for entry in ranked) else []
        except (OSError, ValueError, TypeError, RecursionError):
            return []

    def _is_sound(self, word: str, outcome: Outcome) -> bool:
        """JSON also has fractions, infinity and whole numbers too large to divide."""
        are_counts = all(type(count) is int and 0 <= count < 2**53 for count in outcome)
        return are_counts and word in self._accepted

    def _write(self, name: str, ranked: Ranked) -> None:
        if self._folder is None:
            return
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = self._folder / f"{name}.{os.getpid()}.json"
            draft.write_text(json.dumps(ranked), encoding="ascii")
            draft.replace(self._folder / f"{name}.json")
            files = sorted(self._folder.glob("opener-*.json"), key=lambda f: f.stat().st_mtime)
            for old in files[:-MOST_FILES]:
                old.unlink()
