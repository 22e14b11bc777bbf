"""The solver for an edition. This imports NumPy, so import it only where help is asked for."""

import threading
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from games.dictionaries import editions
from games.engine.rules import Rules
from games.engine.solver import Solver

MOST_SOLVERS = 16

_lock = threading.Lock()


def for_edition(rules: Rules, digest: str) -> Solver:
    """The shared solver for a game's own edition."""
    with _lock:
        return _build(rules, digest)


def for_language(rules: Rules, language: str) -> Solver:
    """The shared solver for a language's dictionary as it stands now."""
    return for_edition(rules, editions.current(language).digest)


@lru_cache(maxsize=MOST_SOLVERS)
def _build(rules: Rules, digest: str) -> Solver:
    lexicon = editions.load(digest)
    openers = Path(settings.DATA_DIR) / "openers"
    return Solver(rules, lexicon.answers, lexicon.suggestible, openers, alphabet=lexicon.alphabet)
