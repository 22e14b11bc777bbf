"""Which of a finished game's notes were wrong, and why."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import facts
from games.coach.positions import GameSoFar
from games.display import board, markup
from games.engine.deduction import Cell, WrongNote, wrong_notes
from games.engine.rules import COLOUR_NAMES, GREEN, YELLOW


class NotedRow(NamedTuple):
    line: board.Line
    mistakes: list[str]


def wrong_rows(game: GameSoFar, secret: str) -> list[NotedRow]:
    guesses = [row.word for row in game.rows]
    wrong = wrong_notes(secret, guesses, game.notes, alphabet=game.alphabet) if game.notes else []
    rows = []
    for number, notes in groupby(wrong, key=lambda note: note.tile.row):
        word, clue = game.rows[number - 1]
        noted = (game.notes.get(Cell(number, place), "") for place in range(len(word)))
        colours = [COLOUR_NAMES.get(colour, "") for colour in noted]
        line = board.line(number, word, clue, colours, alphabet=game.alphabet)
        rows.append(NotedRow(line, [_explained(note, line, secret) for note in notes]))
    return rows


def _explained(note: WrongNote, line: board.Line, secret: str) -> str:
    (row, position), noted, actual = note
    letter, colours = line.word[position], markup.vocabulary()
    copies = secret.count(letter)
    what = _(
        "Row %(row)d, %(place)s letter: you noted %(letter)s as %(noted)s, but it was %(actual)s."
    )
    if not copies:
        why = _("The word has no %(letter)s.")
    elif actual == GREEN:
        why = _("The word has %(letter)s in that very place.")
    elif actual == YELLOW:
        why = _("The word has %(letter)s, but in another place.")
    else:
        why = ngettext(
            "The word has only one %(letter)s, and another %(letter)s in this row scores for it.",
            "The word has only %(copies)d of %(letter)s, and others in this row score for them.",
            copies,
        )
    return f"{what} {why}" % {
        "row": row,
        "place": facts.places(position),
        "letter": facts.letters(letter, line.alphabet),
        "noted": colours[COLOUR_NAMES[noted]],
        "actual": colours[COLOUR_NAMES[actual]],
        "copies": copies,
    }
