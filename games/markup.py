"""The HTML of the grid's rows and of the keyboard.

These are built here because every guess returns them, and a template spends a millisecond on a
few rows. Only letters from A to Z, numbers, colour names and escaped translations go into them.
"""

from functools import lru_cache
from html import escape

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.board import Board, Key, Line, Tile
from games.engine.rules import WORD_LENGTH, Counts

_NEXT_NOTE = {"": "green", "green": "yellow", "yellow": "grey", "grey": "none"}
_EMPTY_TILES = '<span class="tile" data-tile></span>' * WORD_LENGTH
_EMPTY_COUNTS = '<span class="counts"><b></b><b></b><b></b></span>'


@lru_cache(maxsize=32)
def _vocabulary(language: str) -> dict[str, str]:
    return {
        "": _("no note"),
        "green": _("green"),
        "yellow": _("yellow"),
        "grey": _("grey"),
        # Translators: spoken by screen readers. Each number is 0 to 5, so avoid plural endings.
        "counts": _("%(green)d green, %(yellow)d yellow, %(grey)d grey"),
        "disagree": _("These notes cannot agree with the counts."),
        "backspace": _("Backspace"),
        # Translators: the key that submits a guess. Six letters at most.
        "enter": _("ENTER"),
    }


def vocabulary() -> dict[str, str]:
    """Colours and the like, as the active language says them."""
    return _vocabulary(get_language())


def spoken(line: Line, words: dict[str, str]) -> str:
    """A played row and its clue, as a screen reader should say it."""
    if line.counts:
        clue = words["counts"] % line.counts._asdict()
    else:
        clue = ", ".join(_label(tile, words) for tile in line.tiles)
    return f"{line.word.upper()}: {clue}"


def counts(clue: Counts) -> str:
    squares = (f'<b data-count="{colour}">{n}</b>' for colour, n in clue._asdict().items())
    return f'<span class="counts" aria-hidden="true">{"".join(squares)}</span>'


def rows(board: Board, lines: list[Line]) -> str:
    words = vocabulary()
    return "".join(_row(board, line, words) for line in lines)


def _row(board: Board, line: Line, words: dict[str, str]) -> str:
    start = f'<li id="row-{line.number}" class="row" data-row="{line.number}"'
    if not line.word:
        squares = "" if board.rules.shows_colours else _EMPTY_COUNTS
        return f'{start} aria-hidden="true">{_EMPTY_TILES}{squares}</li>'
    said = spoken(line, words)
    if line.notes_disagree:
        said += f". {words['disagree']}"
    tiles = (
        _button(tile, f"{line.number}.{place}", words) if board.takes_notes else _tile(tile, words)
        for place, tile in enumerate(line.tiles, 1)
    )
    return (
        f'{start} data-word="{line.word}"{" data-disagrees" * line.notes_disagree}>'
        f'<span class="unseen" data-clue>{escape(said)}</span>'
        f"{''.join(tiles)}{counts(line.counts) if line.counts else ''}</li>"
    )


def _button(tile: Tile, place: str, words: dict[str, str]) -> str:
    """Without a script, pressing it submits the tile's next note."""
    return (
        f'<button class="tile" data-tile{_colour(tile)} form="notes" name="note" '
        f'value="{place}.{_NEXT_NOTE[tile.colour]}" aria-label="{escape(_label(tile, words))}">'
        f"{tile.letter.upper()}</button>"
    )


def _tile(tile: Tile, words: dict[str, str]) -> str:
    more = 'aria-hidden="true"'  # The row's own text has said it all.
    if tile.true_colour:
        label = escape(_label(tile, words))
        more = f'data-true-colour="{tile.true_colour}" role="img" aria-label="{label}"'
    return f'<span class="tile" data-tile{_colour(tile)} {more}>{tile.letter.upper()}</span>'


def keyboard(board: Board, *, backspace_icon: str) -> str:
    words = vocabulary()
    top, middle, bottom = ("".join(_key(key, words) for key in keys) for keys in board.keyboard)
    label = escape(words["backspace"])
    backspace = f'<button data-key="backspace" aria-label="{label}">{backspace_icon}</button>'
    enter = f'<button data-key="enter">{escape(words["enter"])}</button>'
    return f"<div>{top}</div><div>{middle}</div><div>{backspace}{bottom}{enter}</div>"


def _key(key: Key, words: dict[str, str]) -> str:
    label = f' aria-label="{escape(_label(key, words))}"' if key.colour else ""
    return f'<button data-key="{key.letter}"{_colour(key)}{label}>{key.letter.upper()}</button>'


def _colour(item: Tile | Key) -> str:
    return f' data-colour="{item.colour}"' if item.colour else ""


def _label(item: Tile | Key, words: dict[str, str]) -> str:
    return f"{item.letter.upper()}, {words[item.colour]}"
