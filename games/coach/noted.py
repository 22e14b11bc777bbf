"""Which of a finished game's notes were wrong, and why."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims
from games.coach.claims import Sentence, join
from games.coach.positions import GameSoFar
from games.coach.sentences import say
from games.engine.deduction import Cell, WrongNote, wrong_notes
from games.engine.deduction.facts import Claim
from games.engine.rules import COLOUR_NAMES, GREEN, YELLOW
from games.play import board


class NotedRow(NamedTuple):
    line: board.Line
    mistakes: list[Sentence]


def wrong_rows(game: GameSoFar, secret: str) -> list[NotedRow]:
    guesses = [row.word for row in game.rows]
    wrong = wrong_notes(secret, guesses, game.notes)
    rows = []
    for number, notes in groupby(wrong, key=lambda note: note.tile.row):
        word, clue = game.rows[number - 1]
        noted = (game.notes.get(Cell(number, place), "") for place in range(len(word)))
        colours = [COLOUR_NAMES.get(colour, "") for colour in noted]
        line = board.line(number, word, clue, colours, alphabet=game.alphabet)
        rows.append(NotedRow(line, [_explained(note, line, secret) for note in notes]))
    return rows


def _explained(note: WrongNote, line: board.Line, secret: str) -> Sentence:
    tile, noted, actual = note
    letter, alphabet = line.word[tile.position], line.alphabet
    copies, here = secret.count(letter), Claim(letter, tile.position)
    what = _(
        "Row %(row)d, %(place)s letter: you noted %(letter)s as %(noted)s, but it was %(actual)s."
    )
    because: list[claims.Checkable] = []
    if not copies:
        why, true = _("The word has no %(letter)s."), [Claim(letter, true=False)]
    elif actual == GREEN:
        why, true = _("The word has %(letter)s in that very place."), [here]
    elif actual == YELLOW:
        why = _("The word has %(letter)s, but in another place.")
        true = [Claim(letter), here.denied()]
    else:
        why = ngettext(
            "The word has only one %(letter)s, and another %(letter)s in this row scores for it.",
            "The word has only %(copies)d of %(letter)s, and others in this row score for them.",
            copies,
        )
        true = [Claim(letter, copies=copies), Claim(letter, copies=copies + 1, true=False)]
        because = [claims.RowHas(tile.row, letter, copies + 1)]
    return join(
        [
            say(what, claims.NoteWasWrong(tile, letter, noted, actual), alphabet=alphabet),
            say(why, *because, claims.Revealed(true), alphabet=alphabet),
        ]
    )
