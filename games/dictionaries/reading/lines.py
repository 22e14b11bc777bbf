"""Pasted text as the lines of a list, without the bullets, numbers and markup that came with it."""

import html
import re
import textwrap
from dataclasses import dataclass, replace

from games.dictionaries.reading import tables

_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t;,]))"(?:[^"\t]|"")*+"(?=[\t;,]|$)', re.M)
_BULLET = re.compile(
    r"""\s*(?:
        (?:[^\w\s"“„«'‘’(\[\#<¿¡*|;,]{1,9}|[①-⑳]|\*(?!\*)|\[[ xX]?\]|o(?=\t|\ \ ))
        |[(\#]?\d{1,3}(?:\.\d{1,2})?(?:[.):º°]+[\t;,-]?|\ ?[–-]\ |[\s;,])
        |\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5}|[а-яα-ω])[.)]\s
    )\s*(?=[^\w\s]{0,3}[^\W\d])""",
    re.X,
)
_NUMBER = re.compile(r"(?:^|(?<=[\s,;]))\(?(\d{1,3})(?:[.)]\s{0,9}|\t)(?=[^\W\d])")
_RULE = re.compile(r"[-=_*~:+|,;\s]*|```\w*")
_COMMENT = re.compile(r'\s*"?(?:#(?![\t;,\d])|//|sep=.)')
_BLANKS = re.compile(r"(?:[^_\t]{1,30}_{2,}+[\s/]*+)+")
_COUNTED = re.compile(r"^([^\d\t;|,:=–—]{0,40}[^\W\d]) +(?=\d[\d.,]*$)")
_ALIGNED = re.compile(r"(?<=[^\s:=,;–—-]) {2,}+(?=[^\s:=–—(-])")
_ANKI_COLUMN = re.compile(r"^#(?:notetype|deck|tags|guid) column:(\d{1,2})", re.M)


@dataclass
class ListLine:
    number: int
    text: str
    is_marked: bool = False  # It had a bullet or a number.
    is_heading: bool = False
    gap: int = 0  # The empty lines below it.

    @property
    def is_title(self) -> bool:
        """Whether a heading could name its list."""
        return not re.search(r"__|^#\w|^sep=|\t", self.text)


def of(text: str) -> tuple[list[ListLine], set[int]]:
    """Also the columns that Anki declares to hold neither side of a card."""
    text = tables.with_line_feeds(text).replace("\N{NO-BREAK SPACE}", " ")
    text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    if re.search(r"^#html:true", text, re.M):
        text = re.sub(r"<(?:br|/div|/p|/li)\b[^<>]*>", " ", text)
        text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]", "", text))
    found: list[ListLine] = []
    for raw in _one_item_each(textwrap.dedent(text).split("\n")):
        if not _RULE.fullmatch(raw):
            bullet = _BULLET.match(raw)
            content = raw[bullet.end() if bullet else 0 :].lstrip(" |").rstrip(" \t,;|")
            is_label = content.endswith(":") and not bullet and len(content.split(":")) == 2
            is_heading = is_label or bool(_COMMENT.match(raw))
            found.append(ListLine(len(found), content, bool(bullet), is_heading))
        elif found:
            found[-1].gap += 1
    found = _without_blanks(found)
    for pattern, columns in ((_COUNTED, r"\1\t"), (_ALIGNED, "\t")):
        if sum(bool(pattern.search(line.text)) for line in found) > max(1, len(found) / 2):
            for line in found:
                line.text = line.text if "\t" in line.text else pattern.sub(columns, line.text)
    return found, {int(number) - 1 for number in _ANKI_COLUMN.findall(text)}


def _one_item_each(lines: list[str]) -> list[str]:
    """Numbers that run on across the page, as in "1. sun  4. comet", each begin a line."""
    split = [_NUMBER.split(line.strip()) for line in lines]
    numbered = [parts for parts in split if parts[1:] and not parts[0]]
    items = sorted(
        (int(number), text)
        for parts in numbered
        for number, text in zip(parts[1::2], parts[2::2], strict=True)
    )
    numbers = {number for number, _text in items}
    if len(items) == len(numbered) or len(items) != len(numbers):
        return lines
    if max(numbers) - min(numbers) > len(numbers):  # One number may have been skipped.
        return lines
    first = split.index(numbered[0])
    others = [line for line, parts in zip(lines, split, strict=True) if parts[0] or not parts[1:]]
    return [*others[:first], *(f"{number}. {text}" for number, text in items), *others[first:]]


def _without_blanks(found: list[ListLine]) -> list[ListLine]:
    """Blanks on most lines are for copying the word out. On a few, they ask for a name or date."""
    blank = [line for line in found if _BLANKS.fullmatch(line.text)]
    fields = [line for line in blank if not line.is_marked and (":" in line.text or len(blank) < 3)]
    for line in fields:
        line.is_heading = True
    if (len(blank) - len(fields)) * 2 <= len(found) - len(fields):
        return found
    return [
        line if line.is_heading else replace(line, text=line.text.rstrip("_ \t")) for line in found
    ]


def mark_strays(found: list[ListLine]) -> None:
    """In a list with bullets or numbers, a line without one is no item.

    A table's header is left to be found, and so is a word that was added at the end.
    """
    body = [line for line in found if not line.is_heading]
    marked = [at for at, line in enumerate(body) if line.is_marked]
    if len(marked) < 2 or len(marked) * 2 < len(body) - marked[0]:
        return
    for at, line in enumerate(body):
        is_header = at == marked[0] - 1 and re.search("[\t;,]", line.text)
        is_added = at > marked[-1] and re.match(r"\S+(?:$|\t|\s[-–])", line.text)
        line.is_heading = not (line.is_marked or is_header or is_added)
