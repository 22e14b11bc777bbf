"""The HTML of every row of tiles, and of the keyboard. `_element` escapes all that goes in.

It is not a template because every guess returns rows, and a template spends a millisecond on a
few of them: a third of the whole request.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.rules import BLANK, Counts
from games.play.board import Board, Key, Line, Tile

_NEXT_NOTE = {"": "green", "green": "yellow", "yellow": "grey", "grey": "none"}
_HIDDEN = {"aria-hidden": "true"}

Attributes = dict[str, object]
"""True gives the name alone. False, None and "" leave the attribute out."""


def _element(name: str, attributes: Attributes, *children: str) -> SafeString:
    written = "".join(
        f" {key}" if value is True else f' {key}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value
    )
    inside = "".join(each if isinstance(each, SafeString) else escape(each) for each in children)
    return SafeString(f"<{name}{written}>{inside}</{name}>")


_EMPTY_TILE = _element("span", {"class": "tile", "data-tile": True})
_EMPTY_COUNTS = _element("span", {"class": "counts"}, *[_element("b", {})] * len(Counts._fields))


@lru_cache(maxsize=32)
def _vocabulary(language: str) -> dict[str, str]:
    return {
        "": _("no note"),
        "green": _("green"),
        "yellow": _("yellow"),
        "grey": _("grey"),
        # Translators: spoken after a letter. The player's note for a letter that is out.
        "dark": _("dark"),
        # Translators: spoken by screen readers. Each number is 0 to 16, so avoid plural endings.
        "counts": _("%(green)d green, %(yellow)d yellow, %(grey)d grey"),
        "darken": _("Darken row %(row)d, which is all grey"),
        "backspace": _("Backspace"),
        # Translators: the key that submits a guess. Six letters at most.
        "enter": _("ENTER"),
    }


def vocabulary() -> dict[str, str]:
    """Colours and the like, as the active language says them."""
    return _vocabulary(get_language())


def spoken(line: Line, words: dict[str, str]) -> str:
    """A row and its clue, as a screen reader should say it."""
    if line.reveals:
        place = len(line.word.rstrip(BLANK))
        said = _("Letter %(place)d is %(letter)s")
        return said % {"place": place, "letter": line.shown[place - 1]}
    if line.counts:
        return f"{line.shown}: {words['counts'] % line.counts._asdict()}"
    if not line.tiles[0].colour:
        return line.shown
    labels = (_label(face, tile, words) for face, tile in zip(line.shown, line.tiles, strict=True))
    return f"{line.shown}: {', '.join(labels)}"


def counts(clue: Counts) -> SafeString:
    squares = (_count(name, number) for name, number in clue._asdict().items())
    return _element("span", {"class": "counts", **_HIDDEN}, *squares)


def _count(colour: str, number: int, own: Attributes | None = None) -> SafeString:
    attributes = {"class": not number and "zero", **(own or {}), "data-count": colour}
    return _element("b", attributes, str(number))


def _counts_that_darken(line: Line, words: dict[str, str]) -> SafeString:
    """The counts of a row that is all grey. The grey one is a button, which needs no script."""
    button: Attributes = {
        "form": "notes",
        "name": "darken",
        "value": line.number,
        "aria-label": words["darken"] % {"row": line.number},
        "data-count": "grey",
    }
    zeros = (_count(colour, 0, {**_HIDDEN}) for colour in ("green", "yellow"))
    grey = _element("button", button, str(len(line.tiles)))
    return _element("span", {"class": "counts"}, *zeros, grey)


def picture(line: Line) -> SafeString:
    """A row to look at, outside the board."""
    words = vocabulary()
    attributes: Attributes = {
        "class": "row noted" if line.counts else "row",
        "role": "img",
        "aria-label": spoken(line, words),
        "translate": "no",
        "dir": line.alphabet.direction == "rtl" and "rtl",
    }
    return _element("div", attributes, *_squares(line, words, {}))


def rows(board: Board, lines: list[Line]) -> SafeString:
    words = vocabulary()
    return SafeString("".join(_row(board, line, words) for line in lines))


def _row(board: Board, line: Line, words: dict[str, str]) -> SafeString:
    row: Attributes = {"id": f"row-{line.number}", "class": "row", "data-row": line.number}
    if not line.word:
        squares = [] if board.rules.shows_colours else [_EMPTY_COUNTS]
        tiles = _among_marks(line, [_EMPTY_TILE] * len(line.tiles))
        return _element("li", row | _HIDDEN, *tiles, *squares)
    objection = _too_many_notes(line) if line.notes_disagree else ""
    said = ". ".join(filter(None, [spoken(line, words), objection]))
    return _element(
        "li",
        row | {"data-word": line.word, "data-disagrees": objection, "data-revealed": line.reveals},
        _element("span", {"class": "unseen", "data-spoken": True}, said),
        *_squares(line, words, {"data-tile": True}, takes_notes=board.takes_notes),
    )


def _too_many_notes(line: Line) -> str:
    """For a row whose notes cannot agree with its counts. It names the first colour at fault."""
    # Translators: for the next three, each number is 0 to 16, so avoid plural endings.
    sentences = {
        "green": _("%(word)s has %(count)d green, but you have noted %(notes)d."),
        "yellow": _("%(word)s has %(count)d yellow, but you have noted %(notes)d."),
        "grey": _("%(word)s has %(count)d grey, but you have noted %(notes)d dark."),
    }
    noted = Counter(tile.colour for tile in line.tiles)
    return next(
        sentences[colour] % {"word": line.shown, "count": count, "notes": noted[colour]}
        for colour, count in zip(sentences, line.counts or (), strict=True)
        if noted[colour] > count
    )


def _squares(
    line: Line, words: dict[str, str], hook: Attributes, *, takes_notes: bool = False
) -> Iterator[SafeString]:
    yield from _among_marks(line, _tiles(line, words, hook, takes_notes=takes_notes))
    if takes_notes and line.counts == (0, 0, len(line.tiles)):
        yield _counts_that_darken(line, words)
    elif line.counts:
        yield counts(line.counts)


def _among_marks(line: Line, tiles: Iterable[SafeString]) -> list[SafeString]:
    squares = list(tiles)
    for place, marks in sorted(line.marks.items(), reverse=True):
        squares[place:place] = (
            _element("span", {"class": "fixed", "data-fixed": mark, **_HIDDEN}, mark)
            for mark in marks
        )
    return squares


def _tiles(
    line: Line, words: dict[str, str], hook: Attributes, *, takes_notes: bool
) -> Iterator[SafeString]:
    for place, (face, tile) in enumerate(zip(line.shown, line.tiles, strict=True), 1):
        own: Attributes = {"class": "tile", **hook, "data-colour": tile.colour}
        if takes_notes:  # Without a script, pressing it submits the tile's next note.
            note = f"{line.number}.{place}.{_NEXT_NOTE[tile.colour]}"
            own |= {"form": "notes", "name": "note", "value": note}
            own |= {"aria-label": _label(face, tile, words, is_note=True)}
        elif hook and tile.true_colour:
            own |= _revealed(face, tile, words, has_won=line.counts == (len(line.tiles), 0, 0))
        elif hook:  # The row's own text has said it all.
            own |= _HIDDEN
        yield _element("button" if takes_notes else "span", own, face.strip(BLANK))


def _revealed(face: str, tile: Tile, words: dict[str, str], *, has_won: bool) -> Attributes:
    """A finished game's tile shows its true colour, and keeps its note for the switch."""
    return {
        "data-colour": tile.true_colour,
        "data-true-colour": tile.true_colour,
        "data-note": "green" if has_won else tile.colour or "none",
        "role": "img",
        "aria-label": f"{face}, {words[tile.true_colour]}",
    }


def keyboard(board: Board, *, backspace_icon: str) -> SafeString:
    words = vocabulary()
    keys = [[_key(board, key, words) for key in row] for row in board.keyboard]
    backspace: Attributes = {"data-key": "backspace", "aria-label": words["backspace"]}
    keys[-1].insert(0, _element("button", backspace, backspace_icon))
    keys[-1].append(_element("button", {"data-key": "enter"}, words["enter"]))
    return SafeString("".join(_element("div", {}, *row) for row in keys))


def _key(board: Board, key: Key, words: dict[str, str]) -> SafeString:
    face = board.alphabet.upper(key.letter)
    label = key.colour and _label(face, key, words, is_note=not board.rules.shows_colours)
    attributes: Attributes = {
        "data-key": key.letter,
        "data-colour": key.colour,
        "aria-label": label,
    }
    return _element("button", attributes, face)


def _label(face: str, item: Tile | Key, words: dict[str, str], *, is_note: bool = False) -> str:
    name = "dark" if is_note and item.colour == "grey" else item.colour
    return f"{face}, {words[name]}"
