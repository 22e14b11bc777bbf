"""A game as the coach may know it: all that the player can see, and no secret."""

from dataclasses import dataclass

from games.coach import facts, solvers
from games.coach.assistance import drawn_from
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.alphabets import Alphabet
from games.engine.deduction import Cell, Notes
from games.engine.deduction.knowledge import Statement
from games.engine.rules import COLOUR_NAMES, Row, Rules
from games.engine.solver import Aim, Options, Solver
from games.models import Game, Level
from games.play import modes

_COLOURS = {name: colour for colour, name in COLOUR_NAMES.items()}


@dataclass(frozen=True)
class GameSoFar:
    rules: Rules
    lexicon: Lexicon
    level: str
    answers: tuple[str, ...]
    """The words that the secret was drawn from."""
    rows: list[Row]
    notes: Notes
    told: list[Statement]
    """The facts of earlier hints."""
    is_puzzle: bool = False

    @property
    def alphabet(self) -> Alphabet:
        return self.lexicon.alphabet

    @property
    def solver(self) -> Solver:
        return solvers.for_edition(self.rules, self.lexicon.digest)

    @property
    def no_repeats(self) -> bool:
        return self.level == Level.EASY

    def options(self, aim: Aim = "safe") -> Options:
        easy, hard = self.level == Level.EASY, self.level == Level.HARD
        everyday = easy and len(self.answers) < len(self.lexicon.easy_answers)
        return Options(aim=aim, easy=easy, everyday=everyday, hard=hard, familiar=True)


def of(game: Game, *, facts_shown: int | None = None) -> GameSoFar:
    notes = {
        Cell(number, place): _COLOURS[colour]
        for number, move in enumerate(game.moves, 1)
        for place, colour in enumerate(move.notes)
        if colour
    }
    told = [facts.restored(text) for text in game.hinted[:facts_shown]]
    lexicon, is_puzzle = editions.load(game.edition_id), modes.of(game).rows_prove_word
    return GameSoFar(
        game.rules, lexicon, game.level, drawn_from(game), game.rows, notes, told, is_puzzle
    )
