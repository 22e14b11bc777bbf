"""Which letters there are, what else stands for them, how they are shown, and their keys."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from string import ascii_letters

from games.engine.rules import WORD_LENGTH

# What fits a screen of 320 px. Backspace and Enter take the room of three keys in the last row.
MOST_LETTERS = 48
MOST_KEY_ROWS = 4
MOST_KEYS_IN_A_ROW = 13
BACKSPACE_AND_ENTER = 3

NO_LETTER = "-"
_QWERTY = ("qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./")
_APOSTROPHES = {"\N{MODIFIER LETTER APOSTROPHE}": "'"}  # Unicode counts it as a letter.
# It keeps its ordinary form at the end of a word where it sounds as p. No other letter does.
_PE = "\N{HEBREW LETTER PE}"
_CACHED_CHARACTERS = 0x3000  # Every alphabet's, but not all that a visitor could send.


class AlphabetError(ValueError):
    """`part` is the field at fault. The message says what is wrong, and how to put it right."""

    def __init__(self, part: str, message: str) -> None:
        super().__init__(message)
        self.part = part


@dataclass(frozen=True)
class Alphabet:
    """Every part is text, as an editor would type it. Rules such as ä=ae are parted by spaces."""

    letters: str
    """In order and in lower case. Each fills one tile."""
    keys: str
    """The keyboard's rows, parted by spaces. Each runs from left to right, in any script."""
    folds: str = ""
    """What else stands for letters, such as ä=ae. Any other accent is simply dropped."""
    capitals: str = ""
    """Capitals that are not the usual ones, such as Turkish i=İ."""
    finals: str = ""
    """The forms that the last tile shows, such as Hebrew מ=ם. They stand for their letters."""
    direction: str = "ltr"
    desktop: str = ""
    """The letters on a computer's keys, in rows from the keys Q, A and Z, with - for none."""
    without_final: frozenset[str] = field(default=frozenset(), repr=False)
    """The words that do not end in their final form. `for_words` finds them; none is stored."""

    def __post_init__(self) -> None:
        check_letters(self.letters)
        self._check_direction()
        self._check_rules()
        self._check_keys()

    def as_data(self) -> dict[str, str]:
        """For storing. `Alphabet(**data)` has the same parts."""
        return {part: text for part, text in asdict(self).items() if isinstance(text, str)}

    # Reading

    def fold(self, text: str) -> str:
        """The letters that text stands for. Whatever stands for none stays, to be refused.

        static/js/alphabet.js takes the same steps with `for_browser`'s tables.
        """
        if text.isascii() and self._only_lowers_ascii:
            return text.lower()
        return unicodedata.normalize("NFKC", text).translate(self._folding)

    def lower(self, text: str) -> str:
        """A spelling in lower case, accents and all."""
        return text.translate(self._lowering).lower()

    def has(self, folded: str) -> bool:
        """Whether the text is nothing but letters."""
        return bool(folded) and not folded.strip(self.letters)

    def is_word(self, folded: str, length: int = WORD_LENGTH) -> bool:
        return len(folded) == length and not folded.strip(self.letters)

    def numbered(self, folded: str) -> bytes:
        """Each letter's place in the alphabet, from 0."""
        return folded.translate(self._order).encode()

    def in_order(self, words: Iterable[str]) -> list[str]:
        is_plain = list(self.letters) == sorted(self.letters)  # Most are, and sort sooner.
        return sorted(words, key=None if is_plain else self.numbered)

    @cached_property
    def _standing_for(self) -> dict[str, str]:
        """What letters in lower case fold to, where that is not just their accent dropped."""
        finals = {final: letter for letter, final in _rules(self.finals).items()}
        own = {letter: letter for letter in self.letters}
        return _APOSTROPHES | _rules(self.folds) | finals | own

    @cached_property
    def _only_lowers_ascii(self) -> bool:
        return ascii_letters.translate(self._folding) == ascii_letters.lower()

    @cached_property
    def _lowering(self) -> dict[int, str]:
        capitals = _rules(self.capitals).items()
        return {ord(capital): letter for letter, capital in capitals if letter in self.letters}

    @cached_property
    def _folding(self) -> "_Folding":
        return _Folding(self)

    @cached_property
    def _order(self) -> dict[int, int]:
        return {ord(letter): number for number, letter in enumerate(self.letters)}

    # Showing

    def upper(self, text: str) -> str:
        """Letters or a true spelling in capitals. ß stays one letter."""
        return text.translate(self._raising).upper()

    def show(self, word: str, spelling: str | None = None) -> str:
        """A folded word as its tiles show it, a character for each; or else its true spelling."""
        return self.upper(spelling or self.written(word))

    def written(self, word: str) -> str:
        """A folded word with its final form, if it has one."""
        if word[-1:] not in self._finals or word in self.without_final:
            return word
        return word[:-1] + self._finals[word[-1]]

    def for_words(self, spellings: Iterable[str]) -> "Alphabet":
        """This alphabet, showing no final form on those of the words that are spelt without it."""
        if _PE not in self._finals:
            return self
        endings = {spelling: _last_letter(spelling) for spelling in spellings}
        used = set(endings.values())
        # Some lists write no final forms, even on the letters that must have them.
        if used.isdisjoint(self._finals.values()) and used & self._finals.keys() - {_PE}:
            return self
        words = (self.fold(spelling) for spelling, last in endings.items() if last == _PE)
        return replace(self, without_final=frozenset(words))

    @cached_property
    def _raising(self) -> dict[int, str]:
        return str.maketrans({"ß": "ẞ"} | _rules(self.capitals))

    @cached_property
    def _finals(self) -> dict[str, str]:
        return _rules(self.finals)

    @property
    def key_rows(self) -> list[str]:
        return self.keys.split()

    @property
    def key_columns(self) -> int:
        """How many keys wide the keyboard is."""
        *upper_rows, last = map(len, self.key_rows)
        return max((*upper_rows, last + BACKSPACE_AND_ENTER))

    @property
    def is_latin(self) -> bool:
        return unicodedata.name(self.letters[0], "").startswith("LATIN")

    def for_browser(self) -> dict[str, object]:
        """The tables of static/js/alphabet.js."""
        unusual = [letter for letter in self.letters if ord(letter) in self._raising]
        return {
            "letters": self.letters,
            "folds": {char: to for char, to in self._standing_for.items() if char != to},
            "capitals": {letter: self.upper(letter) for letter in unusual},
            "finals": self._finals,
            "places": self._places(),
            "direction": self.direction,
        }

    def _places(self) -> dict[str, str]:
        """What a key types when the computer is set to another script, by its QWERTY letter.

        A keyboard of another script has QWERTY as its Latin layout. So with no `desktop`, only the
        keys on which the alphabet agrees with QWERTY are certain.
        """
        rows = self.desktop.split() or self.key_rows[-len(_QWERTY) :]
        pairs = zip(_QWERTY, rows, strict=False)
        return {
            key: self.fold(letter)
            for qwerty, row in pairs
            for key, letter in zip(qwerty, row, strict=False)
            if (letter != NO_LETTER if self.desktop else key == letter)
        }

    # Checking

    def _check_direction(self) -> None:
        if self.direction not in {"ltr", "rtl"}:
            raise AlphabetError("direction", "The direction is ltr or rtl.")

    def _check_rules(self) -> None:
        for part in ("folds", "capitals", "finals"):
            for rule in getattr(self, part).split():
                char, _, result = rule.partition("=")
                is_letters = len(char) == 1 and (char + result).isalpha() and char == char.lower()
                if not (is_letters and 1 <= len(result) <= (3 if part == "folds" else 1)):
                    example = {"folds": "ä=ae", "capitals": "i=İ", "finals": "σ=ς"}[part]
                    raise AlphabetError(part, f"“{rule}” is not a rule such as {example}.")
        for char, letters in _rules(self.folds).items():
            if char in self.letters:
                raise AlphabetError("folds", f"{char} is a letter, so it cannot stand for another.")
            if not self.has(letters):
                raise AlphabetError("folds", f"{char} stands for {letters}, which is no letter.")
        for letter, final in self._finals.items():
            if letter not in self.letters or final in self.letters:
                problem = f"In {letter}={final}, the first must be a letter and the second not."
                raise AlphabetError("finals", problem)
        for letter in self.letters:
            capital = self.upper(letter)
            if len(capital) > 1 or self.fold(capital) != letter:
                problem = f"{letter} needs a capital of its own: {capital} does not read as it."
                raise AlphabetError("capitals", problem)

    def _check_keys(self) -> None:
        keys = "".join(self.key_rows)
        if missing := " ".join(letter for letter in self.letters if letter not in keys):
            raise AlphabetError("keys", f"Every letter needs a key. Without one: {missing}.")
        if spare := " ".join(key for key in keys if key not in self.letters):
            raise AlphabetError("keys", f"Every key needs a letter. These are none: {spare}.")
        if twice := _repeated(keys):
            raise AlphabetError("keys", f"Give each letter one key. Given twice: {twice}.")
        if len(self.key_rows) > MOST_KEY_ROWS or self.key_columns > MOST_KEYS_IN_A_ROW:
            problem = (
                f"A phone has room for {MOST_KEY_ROWS} rows of {MOST_KEYS_IN_A_ROW} keys, and for "
                f"{MOST_KEYS_IN_A_ROW - BACKSPACE_AND_ENTER} in the last."
            )
            raise AlphabetError("keys", problem)
        for key in "".join(self.desktop.split()).replace(NO_LETTER, ""):
            if not self.is_word(self.fold(key), 1):
                raise AlphabetError("desktop", f"{key} is no letter. Write - for such a key.")


def check_letters(letters: str) -> None:
    if not 2 <= len(letters) <= MOST_LETTERS:
        problem = f"An alphabet has 2 to {MOST_LETTERS} letters, not {len(letters)}."
        raise AlphabetError("letters", problem)
    for letter in letters:
        plain = unicodedata.normalize("NFKC", letter).lower()
        # A browser would count a letter past U+FFFF as two.
        if not letter.isalpha() or letter != plain or ord(letter) > 0xFFFF:
            raise AlphabetError("letters", f"“{letter}” is not one letter in lower case.")
    if twice := _repeated(letters):
        raise AlphabetError("letters", f"Give each letter once. Given twice: {twice}.")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._lower = alphabet.lower
        self._standing_for = alphabet._standing_for

    def __missing__(self, code: int) -> str:
        small = self._lower(chr(code))
        folded = self._standing_for.get(small) or "".join(
            self._standing_for.get(part, part)
            for part in unicodedata.normalize("NFD", small)
            if not unicodedata.category(part).startswith("M")
        )
        if code < _CACHED_CHARACTERS:
            self[code] = folded
        return folded


def _rules(text: str) -> dict[str, str]:
    return {rule[0]: rule[2:] for rule in text.split()}


def _last_letter(spelling: str) -> str:
    return next(filter(str.isalpha, reversed(unicodedata.normalize("NFKC", spelling))), "")


def _repeated(letters: str) -> str:
    return " ".join(letter for letter, times in Counter(letters).items() if times > 1)
