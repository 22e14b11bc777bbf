"""Proposing one shape for a whole table: its titles, its header, and the use of each column.

It looks only at the first rows. What a person has chosen stands, and the rest is proposed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, pairwise

from games.dictionaries.reading import frequencies, names
from games.dictionaries.reading.cells import (
    cell_at,
    filled,
    is_number,
    is_token,
    parts,
    share,
    tidy,
    with_meaning,
)
from games.dictionaries.reading.results import (
    ALL,
    NONE,
    Choices,
    Heading,
    Outline,
    Row,
    WordFileError,
    shorten,
)
from games.dictionaries.reading.tables import DASH, SPACES, Table
from games.engine.rules import WORD_LENGTH

_MOST_TITLES = 20
_MOST_COLUMNS = 60
_ROWS_SHOWN = 6  # Below the titles and the header.
_RULE = re.compile(r"[-=_*~:+ ]{3,}")

Columns = dict[int, list[str]]
"""The filled cells of each column that has any, by its place from 0."""


@dataclass(frozen=True)
class Wanted:
    """What the list is for."""

    fold: Callable[[str], str]
    fits: Callable[[str], bool]  # Whether folded text could be one of its words.

    def is_word(self, cell: str) -> bool:
        return self.fits(self.fold(cell))

    def share(self, cells: list[str]) -> float:
        return share(self.is_word, cells)


def propose(table: Table, wanted: Wanted, choices: Choices) -> Outline:
    """Raises WordFileError for a choice that does not fit. A doubt is only noted on the outline."""
    places, rows = _sample(table)
    outline = Outline(sheet=table.sheet, encoding=table.encoding, first=choices.first)
    outline.is_text, outline.rows = not table.sheet, _shown(rows, 0)
    above, has_header = _top(table, rows, wanted, choices.header, outline)
    outline.start = places[above - 1] + 1 if above else 0
    joint = " " if table.separator == SPACES else ", "
    outline.titles = [Heading(at, shorten(joint.join(filled(row)))) for at, row in rows[:above]]
    outline.header = outline.titles.pop() if has_header else None
    body = [row for _, row in rows[above:] if not _is_rule(row)]
    columns = _columns(body)
    headings = dict(enumerate(rows[above - 1][1] if has_header else table.names or ()))
    used = sorted({*columns, *(at for at in headings if headings[at])})[:_MOST_COLUMNS]
    outline.names = {at: shorten(headings.get(at, "")) for at in used}
    outline.rows = _shown(rows, above)
    columns = {at: columns.get(at, []) for at in used}

    chosen = _chosen(outline, choices)
    candidates = [] if choices.word else _word_columns(table, body, columns, wanted, outline.names)
    outline.uses = ({"word": candidates[0]} if candidates else {}) | chosen
    if "word" in outline.uses:
        _propose_the_rest(outline, columns, choices)
    if candidates[1:]:
        outline.doubts["word"] = WordFileError(
            "ambiguous-columns",
            "From line {line}, columns {columns} could each hold the words. Choose the word "
            "column, or all of them.",
            line=rows[above - has_header][0],
            columns=shorten(", ".join(map(outline.label, sorted(candidates)))),
        )
    _check_uses(outline)
    return outline


def likeness(table: Table, wanted: Wanted) -> int:
    """How like a list a sheet is: 2 for very, 1 for notes with a stray word or two, or else 0."""
    cells = [cell for _, row in _sample(table)[1] for cell in filled(row)]
    words = sum(map(wanted.is_word, cells))
    return 2 if words > 2 or (words and any(map(names.word_rank, cells[:5]))) else min(words, 1)


def _sample(table: Table) -> tuple[list[int], list[Row]]:
    """The first rows that are not blank, tidied, and the place of each among all the rows."""
    rows = ((at, line, row) for at, (line, row) in enumerate(table.rows()) if any(row))
    tidied = ((at, (line, [tidy(cell[:200]) for cell in row[:200]])) for at, line, row in rows)
    sample = dict(islice(((at, row) for at, row in tidied if any(row[1])), 300))
    return [*sample], [*sample.values()]


def _shown(rows: list[Row], above: int) -> list[Row]:
    return [(line, [*map(shorten, row)]) for line, row in rows[: above + _ROWS_SHOWN]]


def _columns(rows: list[list[str]]) -> Columns:
    width = max(map(len, rows), default=0)
    columns = {at: filled([cell_at(row, at) for row in rows]) for at in range(width)}
    return {at: cells for at, cells in columns.items() if cells}


def _is_rule(row: list[str]) -> bool:
    return all(map(_RULE.fullmatch, filled(row)))


def _is_numeric(cells: list[str]) -> bool:
    return share(is_number, [cell for cell in cells if cell.lower() not in names.MISSING]) > 0.7


def _is_labels(cells: list[str], wanted: Wanted) -> bool:
    """A few values over and over, such as parts of speech."""
    values = {cell.casefold() for cell in cells}
    if values <= names.LABEL:
        return len(cells) > 1 or not wanted.share(cells)
    return len(cells) > 2 and len(values) <= (0.5 if wanted.share(cells) == 1 else 0.7) * len(cells)


# Titles and the header


def _top(
    table: Table, rows: list[Row], wanted: Wanted, chosen: str, outline: Outline
) -> tuple[int, bool]:
    """How many rows stand above the words, and whether the last of them is a header."""
    lines = [str(line) for line, _ in rows]
    if chosen.lower() == NONE or (not chosen and table.names is not None):
        return 0, False
    if chosen in lines:
        return lines.index(chosen) + 1, True
    if chosen:
        raise WordFileError(
            "no-such-header",
            "“{header}” cannot be the header. Choose the number of a line near the top that is "
            "neither blank nor a comment, or none.",
            header=shorten(chosen),
        ).showing(outline)
    is_spaced = table.separator == SPACES
    top = [filled(row) for _, row in rows[:_MOST_TITLES]]
    for at in range(_past_titles(rows, wanted, is_spaced), len(top)):
        body = [row for _, row in rows[at + 1 :] if not _is_rule(row)]
        if _is_header(rows[at][1], body, wanted, is_spaced):
            return at + 1, True
        if not _is_title(rows[at:], body, wanted, is_spaced):
            return at, False
        # A lone WORD is the header, once the words begin right below it.
        if len(top[at]) == 1 and names.word_rank(top[at][0]) == 3 and body:
            is_last = not _is_rule(rows[at + 1][1]) and not filled(body[0])[1:]
            if is_last and wanted.is_word(filled(body[0])[0]):
                return at + 1, True
    return len(top), False


def _past_titles(rows: list[Row], wanted: Wanted, is_spaced: bool) -> int:
    """Some rows show that all above them are titles, whatever those look like."""
    top = [filled(row) for _, row in rows[:-1][:_MOST_TITLES]]
    widths = {len(row) for _, row in rows[len(rows) // 2 :]}
    for at, row in enumerate(top):
        if _is_all_names(row) and (not is_spaced or widths == {len(row)}):
            return at
    if not is_spaced or len(widths) > 1 or widths == {1}:
        return 0
    prose = (at for at, row in enumerate(top[:5], 1) if len(row) > max(widths))
    return max((at for at in prose if wanted.share(top[at - 1]) <= 0.5), default=0)


def _is_all_names(row: list[str]) -> bool:
    """WORDS, COUNT and TOTAL could be a row of words."""
    is_named = any(names.word_rank(cell) == 3 and len(cell) != WORD_LENGTH for cell in row)
    return len(row) > 1 and all(map(names.is_column_name, row)) and (is_named or "role" in row)


def _is_header(row: list[str], body: list[list[str]], wanted: Wanted, is_spaced: bool) -> bool:
    """A header of several cells names its columns, or has text above a column of numbers."""
    cells, columns = filled(row), _columns(body)
    known = share(names.is_column_name, cells)
    if len(cells) < 2 or any(map(is_number, cells)):
        return False
    if body and len(cells) > len(columns) and (is_spaced or known < 1):
        return False
    for at, below in columns.items():
        cell = cell_at(row, at)
        if (cell in below and _is_labels(below, wanted)) or all(map(names.role, [cell, *below])):
            return False
    named = [cell for cell in cells if names.word_rank(cell)]
    if known == 1 and (named or wanted.share(cells) < 1 or names.key(cells[0]) in names.LANGUAGE):
        return True
    tops = [cell_at(row, at) for at, below in columns.items() if _is_numeric(below)]
    if any(re.fullmatch(r"[^\W\d]\D*", top) and top.lower() not in names.MISSING for top in tops):
        return any(map(is_number, body[0]))
    is_list = all(share(is_token, below) > 0.9 > wanted.share(below) for below in columns.values())
    return wanted.share(named) < 1 and bool(named) and not is_list and not is_spaced


def _is_title(rows: list[Row], body: list[list[str]], wanted: Wanted, is_spaced: bool) -> bool:
    cells = filled(rows[0][1])
    if not body:
        return not wanted.share(cells) and all(map(names.is_list_name, cells))
    if _is_rule(cells) or [_is_rule(row) for _, row in rows[1:4]][:3] == [True, False, False]:
        return True
    if len(cells) == 1:
        return _is_lone_title(rows, body, wanted)
    late = [filled(row) for row in body[len(body) // 2 :]]
    if all(any(map(is_number, row)) for row in late):
        is_prose = is_spaced or " " in cells[0]
        return is_prose and (not any(map(is_number, cells)) or len(cells) > max(map(len, late)))
    is_list = len(body) > 1 and all(len(filled(row)) == 1 for row in body)
    is_clean = wanted.share([cell for row in late for cell in row]) >= 0.9
    if not is_list and not (is_spaced and (is_clean or len(late[0]) > 3 * len(cells))):
        return False
    if any(map(names.is_list_name, cells)):
        return wanted.share(cells) < 1
    return wanted.share(cells) <= 0.5


def _is_lone_title(rows: list[Row], body: list[list[str]], wanted: Wanted) -> bool:
    """Text that could be a word needs two signs of being a title."""
    text = filled(rows[0][1])[0]
    if not wanted.is_word(text) and not is_token(text):
        is_entry = wanted.share(parts(with_meaning(text)[0].rstrip(" -"))) == 1
        return (" " in text and not is_entry) or text.endswith((":", "__"))
    below = [next(filter(is_token, row), "") for row in body]
    if names.is_list_name(text) and not wanted.is_word(text):
        return True
    if not any(below):
        return names.is_column_name(text)
    if names.word_rank(text) == 3:
        folded = [wanted.fold(word) for word in (text, *below)]
        return folded != sorted(folded)
    gaps = [after[0] - before[0] > 1 for before, after in pairwise(rows)]
    is_above_header = names.word_rank(below[0]) == 3
    cases = {(word.islower(), word.isupper()) for word in filled(below[is_above_header:])}
    signs = (
        names.is_list_name(text),
        gaps[0] and len(gaps) > 1 and not any(gaps[2:]),
        len(body) > 1 and len(cases) == 1 and (text.islower(), text.isupper()) not in cases,
        is_above_header and (not wanted.is_word(below[0]) or not below[0].islower()),
        all(filled(row)[1:] for row in body),
    )
    return sum(signs) >= 2


# The columns


def _word_columns(
    table: Table, body: list[list[str]], columns: Columns, wanted: Wanted, headings: dict[int, str]
) -> list[int]:
    """The likeliest first, then any that could be a second list. Empty if every cell is a word."""
    if len(columns) < 2:
        return []
    texts = [at for at, cells in columns.items() if share(is_token, cells) >= 0.5]
    varied = [at for at in texts if not _is_labels(columns[at], wanted)] or texts
    ranks = {at: names.word_rank(headings[at]) for at in columns if not _is_numeric(columns[at])}
    if any(ranks.values()):
        best = max(ranks, key=ranks.__getitem__)
        others = [at for at in varied if at != best and not _is_about(columns, at, best, wanted)]
        # Beside "Words", a rival needs a name such as "Answers". Beside "word" there is none.
        named = [at for at in others if ranks[at] or ranks[best] < 3]
        is_sure = names.key(headings[best]) == "word"
        return [best, *(at for at in named if not is_sure and wanted.share(columns[at]) > 0.5)]
    varied = varied[:1] + [at for at in varied[1:] if not _is_about(columns, at, varied[0], wanted)]
    if table.separator == DASH:
        return [1 if _is_labels(columns.get(0, []), wanted) else 0]
    is_headed = any(headings.values())
    if not is_headed and _is_grid(table, body, [columns[at] for at in varied], wanted):
        return []
    likely = [at for at in varied if wanted.share(columns[at]) > 0.5]
    if table.separator == SPACES and likely[:1] == [0] and 1 not in likely:
        return [0]  # The rest of each line is a meaning.
    return likely if len(likely) == 1 and wanted.share(columns[likely[0]]) >= 0.9 else varied


def _is_about(columns: Columns, at: int, word: int, wanted: Wanted) -> bool:
    """Whether a column has the roles or the spellings of the words in another."""
    cells, words = columns[at], columns[word]
    is_spelling = [*map(wanted.fold, cells)] == [*map(wanted.fold, words)]
    return is_spelling or share(names.role, cells) >= 0.5


def _is_grid(table: Table, body: list[list[str]], varied: list[list[str]], wanted: Wanted) -> bool:
    """Whether a dictionary's words run on from cell to cell."""
    widths = [len(filled(row)) for row in body]
    cells = [cell for column in varied for cell in column]
    split = [part for row in body for cell in filled(row) for part in parts(cell)]
    has_other_separators = len(split) > sum(widths) and wanted.share(split) == 1
    if widths.count(1) * 2 > len(body) or has_other_separators or min(widths) >= _MOST_COLUMNS:
        return True
    if len(varied) < 2 or len(cells) < 0.8 * sum(min(width, _MOST_COLUMNS) for width in widths):
        return False
    *_, second, best = sorted(map(wanted.share, varied))
    if len(body) > 2 and best >= 0.9 and second <= 0.5:
        return False
    if len(body) == 1 or wanted.share(cells) >= 0.7 or split == sorted(split):
        return True
    if table.separator == SPACES:  # Sentences repeat their words, and a list does not.
        return len(cells) >= 50 and len({*cells}) > 0.9 * len(cells)
    return len(varied) >= 4


def _propose_the_rest(outline: Outline, columns: Columns, choices: Choices) -> None:
    def spare() -> Columns:
        return {at: cells for at, cells in columns.items() if at not in outline.uses.values()}

    for at, cells in spare().items():
        use = names.key(outline.names[at])
        # A teacher's list may have a column of another kind of marks.
        is_known = use in ("role", "spelling") or (use == "mark" and any(map(names.mark, cells)))
        if is_known and not getattr(choices, use):
            outline.uses.setdefault(use, at)
        elif use in names.DEFINITION and not choices.definition:
            outline.uses.setdefault("definition", at)
    roles = [at for at, cells in spare().items() if share(names.role, cells) >= 0.5]
    if roles and not choices.role and "role" not in outline.uses:
        if not outline.names[roles[0]] and all(map(names.role, columns[roles[0]])):
            outline.uses["role"] = roles[0]
        else:  # If it were passed over, every word would get the same role.
            outline.doubts["role"] = WordFileError(
                "ambiguous-roles",
                "Column {column} seems to hold roles, but is not headed “role”. Choose the role "
                "column, or none.",
                column=outline.label(roles[0]),
            )
    numeric = {at: cells for at, cells in spare().items() if _is_numeric(cells)}
    if choices.first and not (choices.frequency or choices.rank):
        frequencies.propose(outline, numeric)


def _chosen(outline: Outline, choices: Choices) -> dict[str, int]:
    uses = {}
    ordering = ("frequency", "rank") if choices.first else ()
    for use in ("word", "role", "spelling", "mark", "definition", *ordering):
        name = getattr(choices, use).casefold()
        if name in ("", ALL if use == "word" else NONE):
            continue
        found = [at for at in outline.names if str(at + 1) == name]
        found = found or [at for at in outline.names if outline.names[at].casefold() == name]
        if len(found) != 1:
            raise WordFileError(
                "no-such-column",
                "“{column}” does not name one column. Choose by number or by name from: {columns}.",
                column=shorten(getattr(choices, use)),
                columns=", ".join(map(outline.label, outline.names)),
            ).showing(outline)
        uses[use] = found[0]
    return uses


def _check_uses(outline: Outline) -> None:
    uses = outline.uses
    others = [at for use, at in uses.items() if use not in ("word", "spelling")]
    if {"frequency", "rank"} <= {*uses}:
        problem = "Choose a column of frequencies or one of ranks, not both."
    elif uses and ("word" not in uses or uses["word"] in others):
        problem = "The other columns need one column of words beside them. Choose the word column."
    else:
        return
    raise WordFileError("conflicting-columns", problem).showing(outline)
