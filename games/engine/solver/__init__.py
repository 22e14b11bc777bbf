"""A solver for both games that looks ahead to the end. Importing it imports NumPy.

solver = Solver(WORD_CODE, answers, accepted)
rows = [Row("stare", Counts(1, 1, 3))]
solver.candidates(rows).words
solver.suggest(rows, Options(aim="average"))[0].word
"""

from games.engine.solver.advice import (
    MOST_SUGGESTIONS,
    Aim,
    Candidates,
    Comparison,
    EffortName,
    Options,
    Suggestion,
)
from games.engine.solver.playout import play_all
from games.engine.solver.solver import Solver

__all__ = [
    "MOST_SUGGESTIONS",
    "Aim",
    "Candidates",
    "Comparison",
    "EffortName",
    "Options",
    "Solver",
    "Suggestion",
    "play_all",
]
