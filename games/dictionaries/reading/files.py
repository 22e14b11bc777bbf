"""Reading a file for a dictionary, from its bytes to its words."""

import os
import unicodedata
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from games.dictionaries.reading import names, proposal, tables
from games.dictionaries.reading.results import (
    MEGABYTE,
    Choices,
    Outline,
    Reading,
    WordFileError,
    shorten,
)
from games.dictionaries.reading.words import Collector
from games.engine import alphabets
from games.engine.alphabets import A_TO_Z, Alphabet, AlphabetError, known, languages, scripts
from games.engine.rules import WORD_LENGTH

MAX_FILE_BYTES = 100 * MEGABYTE
_UNCHOSEN = Choices()


def read(
    data: bytes,
    *,
    name: str,
    folding: Alphabet | str,
    language: str = "",
    choices: Choices = _UNCHOSEN,
) -> Reading:
    """The words in a file, or WordFileError.

    `folding` is the alphabet, or the name of a rule that folds to A to Z. `language` gives the code
    page and the usual accents; without a known one, the alphabet stands in for it.
    """
    _check_size(len(data))
    _check_first(choices.first)
    alphabet = alphabets.named(folding)
    page = code_page(language, alphabet)
    every = tables.from_file(data, name=name, code_page=page, encoding=choices.encoding)
    wanted = proposal.Wanted(alphabet.fold, alphabet.is_word)
    table, *rivals = _sheets(every, wanted, choices.sheet)
    sheets = [each.sheet for each in every if each.sheet]
    try:
        outline = proposal.propose(table, wanted, _UNCHOSEN if rivals else choices)
        if rivals:
            listed = shorten(", ".join(each.sheet for each in (table, *rivals)))
            template = "Several sheets hold words: {sheets}. Choose one."
            raise WordFileError("several-sheets", template, sheets=listed).showing(outline)
        outline.sheets = sheets
        reading = _collected(table, outline, alphabet, language, choices)
    except WordFileError as refusal:
        if refusal.outline:
            refusal.outline.sheets = sheets
        raise
    _add_notices(reading, language, choices)
    return reading


def read_path(
    path: str | os.PathLike[str],
    folding: Alphabet | str,
    *,
    language: str = "",
    choices: Choices = _UNCHOSEN,
) -> Reading:
    data, name = contents_of(path), Path(path).name
    return read(data, name=name, folding=folding, language=language, choices=choices)


def read_proposing(data: bytes, *, name: str, language: str, choices: Choices) -> Reading:
    """As `read`, in the alphabet that is proposed from the file and the language's code."""
    if usual := known(language):
        # The usual case needs only one pass. A refusal may mean that the list is in another script.
        with suppress(WordFileError):
            reading = read(data, name=name, folding=usual, language=language, choices=choices)
            if len(reading.entries) >= len(reading.foreign):
                return reading
    survey = read(data, name=name, folding=_ANY_LETTERS, language=language, choices=choices)
    try:
        alphabet = alphabets.propose([entry.spelling for entry in survey.entries], language)
    except AlphabetError as error:
        raise WordFileError("no-alphabet", "{problem}", problem=str(error)) from None
    return read(data, name=name, folding=alphabet, language=language, choices=choices)


class _AnyLetters(Alphabet):
    """For finding a file's words before their letters are known."""

    def fold(self, text: str) -> str:
        composed = unicodedata.normalize("NFKC", text).lower()
        return "".join(char for char in composed if not unicodedata.category(char).startswith("M"))

    def lower(self, text: str) -> str:
        """Spellings keep their case, since I is not the capital of i in every alphabet."""
        return text

    def has(self, folded: str) -> bool:
        return folded.isalpha()

    def is_word(self, folded: str, length: int = WORD_LENGTH) -> bool:
        return len(folded) == length and folded.isalpha() and folded == folded.lower()


_ANY_LETTERS = _AnyLetters(*astuple(A_TO_Z))


def code_page(language: str, alphabet: Alphabet) -> str:
    """That of the language, or else of one with the same letters. It may be empty."""
    usual = ((code, known(code)) for code in languages.codes() if alphabet is not _ANY_LETTERS)
    alike = (code for code, each in usual if each and each.letters == alphabet.letters)
    return names.fact("code_page", language) or names.fact("code_page", next(alike, ""))


def contents_of(path: str | os.PathLike[str]) -> bytes:
    path = Path(path)
    try:
        if path.is_dir():
            raise WordFileError(
                "not-a-file", "{path} is a folder. Name a file inside it.", path=str(path)
            )
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to check
    except FileNotFoundError:
        raise WordFileError(
            "not-found", "There is no file {path}. Check the name.", path=str(path)
        ) from None
    except OSError as error:
        raise WordFileError(
            "unreadable",
            "{path} cannot be read: {problem}. Check the path and its permissions.",
            path=str(path),
            problem=error.strerror or str(error),
        ) from None


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        template = "The file is larger than the limit of {limit} MB. Remove columns, or split it."
        raise WordFileError("too-large", template, limit=MAX_FILE_BYTES // MEGABYTE, size=size)


def _check_first(first: str) -> None:
    if first and not (first.isascii() and first.isdecimal() and len(first) < 10 and int(first)):
        template = "“{first}” is not a number of answers. Give a whole number from 1, such as 1500."
        raise WordFileError("bad-first", template, first=shorten(first))


def _sheets(every: list[tables.Table], wanted: proposal.Wanted, chosen: str) -> list[tables.Table]:
    """The chosen table, or else those that are most like a list."""
    if chosen:
        if found := [each for each in every if each.sheet.casefold() == chosen.casefold()]:
            return found[:1]
        sheets = [each.sheet for each in every if each.sheet]
        raise WordFileError(
            "no-such-sheet",
            "There is no visible sheet “{sheet}”. The file has: {sheets}.",
            sheet=shorten(chosen),
            sheets=shorten(", ".join(sheets)) or "no sheets",
        ).showing(Outline(sheets=sheets))
    if len(every) < 2:
        return every or [tables.from_text("")]
    scores = [proposal.likeness(each, wanted) for each in every]
    best = [each for each, score in zip(every, scores, strict=True) if score == max(scores)]
    return best if max(scores) else best[:1]


def _collected(
    table: tables.Table, outline: Outline, alphabet: Alphabet, language: str, choices: Choices
) -> Reading:
    encoding, sheet = table.encoding or None, table.sheet or None
    reading = Reading(
        table.format, encoding, sheet, outline.titles, outline.header, outline, alphabet
    )
    if not outline.doubts:
        is_chosen = bool(choices.frequency or choices.rank)
        Collector(reading, table, language).collect(is_order_chosen=is_chosen)
    for use in ("word", *outline.doubts):
        if doubt := outline.doubts.get(use):
            raise WordFileError(doubt.code, doubt.template, **doubt.params).showing(outline)
    if not reading.entries:
        has_more = outline.sheets[1:] or (len(outline.names) > 1 and reading.skipped)
        could_help = has_more or any(choices) or table.encoding.startswith("windows")
        raise _no_words(reading).showing(outline) if could_help else _no_words(reading)
    return reading


def _add_notices(reading: Reading, language: str, choices: Choices) -> None:
    alphabet, outline = reading.alphabet, reading.outline
    if reading.format == "hunspell":
        reading.notice(
            "hunspell-stems",
            "Only the stems of a hunspell dictionary are read: inflected forms are missing, "
            "and proper names are among the words.",
        )
    if not choices.sheet and (others := [s for s in outline.sheets if s != reading.sheet]):
        template = "The sheet “{sheet}” was read. Left out: {others}."
        reading.notice(
            "sheet-chosen", template, sheet=outline.sheet, others=shorten(", ".join(others))
        )
    for line, text in [*reading.titles, *filter(None, [reading.header])]:
        if not choices.header and alphabet.is_word(word := alphabet.fold(text)):
            reading.skipped_words.add(word)
            reading.notice(
                "taken-for-header",
                "“{text}” on line {line} was taken for a heading. If it is a word, choose none "
                "for the header.",
                text=text,
                line=line,
            )
    usual = known(language) or alphabet
    rules = [rule[0] for rule in alphabet.folds.split()] + [*alphabet.finals]
    written = "".join([alphabet.letters, usual.letters, *rules, names.fact("accents", language)])
    reading.odd = [
        spelling
        for word, spelling, *_ in reading.entries.statements()
        if spelling != word
        and any(c.isalpha() and c not in written for c in alphabet.lower(spelling))
    ]


def _no_words(reading: Reading) -> WordFileError:
    if not reading.skipped:
        return WordFileError(
            "empty", "The file has no words. Put one five-letter word on each line."
        )
    if problem := scripts.obstacle(each.text for each in reading.skipped[:20]):
        return WordFileError("no-alphabet", "{problem}", problem=problem)
    first = reading.skipped[0]
    remedy = (
        "Check the encoding, add the words' letters to the alphabet, or make a new dictionary."
        if reading.foreign
        else "Put one five-letter word on each line, or in a column headed “word”."
    )
    return WordFileError(
        "no-words",
        "The file has no usable word ({skipped:,} skipped). Line {line}, “{text}”: {reason}. "
        + remedy,
        skipped=len(reading.skipped),
        line=first.line,
        text=first.text,
        reason=first.reason.label,
    )
