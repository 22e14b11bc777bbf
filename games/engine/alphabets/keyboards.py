"""Laying out keys for letters that no known keyboard has exactly."""

from math import ceil

from games.engine.alphabets.alphabet import BACKSPACE_AND_ENTER, MOST_KEY_ROWS, MOST_KEYS_IN_A_ROW

_COMFORTABLE_ROW = 12


def adapted(keys: str, letters: str, *, like: str = "") -> str:
    """The keyboard `keys`, with a key for each of the letters and for nothing else.

    A new key ends the row that it has on the keyboard `like`, or else the shortest row.
    More than a few get a row of their own.
    """
    kept = ("".join(key for key in row if key in letters) for row in keys.split())
    rows = [row for row in kept if row]
    new = [letter for letter in letters if letter not in keys]
    if not rows:
        return _in_order(letters)
    if len(new) > len(rows) + 1 and len(rows) < MOST_KEY_ROWS:
        rows.insert(0, "".join(new[:_COMFORTABLE_ROW]))
        del new[:_COMFORTABLE_ROW]
    # Counted from the bottom, because a fourth row is added at the top.
    homes = {key: -at for at, row in enumerate(reversed(like.split()), 1) for key in row}
    for letter in new:
        widths = [*map(len, rows[:-1]), len(rows[-1]) + BACKSPACE_AND_ENTER]
        roomy = [at for at in range(-len(rows), 0) if widths[at] < MOST_KEYS_IN_A_ROW]
        if not roomy:
            return _in_order(letters)
        home = homes.get(letter)
        rows[home if home in roomy else min(roomy, key=widths.__getitem__)] += letter
    return " ".join(rows)


def _in_order(letters: str) -> str:
    """Rows of about the same width, counting Backspace and Enter in the last."""
    room = len(letters) + BACKSPACE_AND_ENTER
    width = max(10, ceil(room / (3 if room <= 3 * _COMFORTABLE_ROW else MOST_KEY_ROWS)))
    rows = [letters[start : start + width] for start in range(0, len(letters), width)]
    if len(rows[-1]) + BACKSPACE_AND_ENTER > max(width, _COMFORTABLE_ROW):
        rows[-1:] = [rows[-1][:-BACKSPACE_AND_ENTER], rows[-1][-BACKSPACE_AND_ENTER:]]
    return " ".join(rows)
