"""Telling which one-byte encoding a file is in, by the letters that its language should have."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from games.dictionaries.reading.any_letters import ANY_LETTERS
from games.engine.alphabets import Alphabet, known
from games.engine.alphabets.languages import every_known

WESTERN = "windows-1252"
# The commonest come first, and win a tie.
CODE_PAGES = (
    WESTERN,
    *("windows-1250", "iso-8859-2", "windows-1254", "windows-1257", "iso-8859-13"),
    *("iso-8859-15", "iso-8859-16", "iso-8859-4"),
    *("windows-1251", "koi8-r", "koi8-u", "iso-8859-5", "cp866"),
    *("windows-1253", "iso-8859-7", "windows-1255", "windows-1256", "iso-8859-6"),
)
CHOICES = (
    *("utf-8", "utf-16-le", "utf-16-be"),
    *CODE_PAGES,
    *("iso-8859-1", "iso-8859-8", "iso-8859-9", "mac-roman"),
)

# The accents of French, German, Spanish, Portuguese, Italian, Dutch, the Nordic languages and
# Icelandic, most of which are not letters of their alphabets.
_WESTERN_ACCENTS = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ", "áâãàçéêíóôõúü", "àèéìíòóùú", "áéíóúàèëïöüêîûç"),
    *("åäöæøéèêóòôàü", "áðéíóúýþæö"),
)
# Two code pages may both give nothing but letters. The right one gives more of the commonest.
_COMMONEST = "оеаинтсрклі" + "αάοόιίεέτσνηήρκ" + "יוהמםלארתבש" + "اليمونرتبة"
_CLEAR_LEAD = 0.1  # Of the share of the commonest letters. Less may be chance.

_PIECE, _PIECES = 16_384, 16
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_BESIDE_ASCII = re.compile(rb"[a-zA-Z][\x80-\xff]|[\x80-\xff][a-zA-Z]")


def usual_name(encoding: str) -> str | None:
    """The name in CHOICES of an encoding, such as windows-1250 for cp1250."""
    try:
        wanted = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        return None
    return next((name for name in CHOICES if codecs.lookup(name).name == wanted), None)


def sample_of(data: bytes) -> bytes:
    """Pieces from all over the file, since a sorted list keeps each initial in one place."""
    first = _HIGH_RUN.search(data)
    start = max(0, first.start() - 1) if first else 0
    step = max(_PIECE, (len(data) - start) // _PIECES)
    return b"".join(data[at : at + _PIECE] for at in range(start, len(data), step))


def is_latin(sample: bytes) -> bool:
    """Accented letters stand beside ASCII ones, and the letters of other scripts do not."""
    return len(_BESIDE_ASCII.findall(sample)) * 6 >= sum(map(len, _HIGH_RUN.findall(sample)))


def choose(data: bytes, alphabet: Alphabet, language: str) -> tuple[str, str | None]:
    """The likeliest code page, and another if there is a doubt."""
    sample = sample_of(data)
    counts = Counter(b"".join(_HIGH_RUN.findall(sample)))
    latin = is_latin(sample)
    if alphabet is ANY_LETTERS:
        return _best(counts, _of_any_language(latin))
    ours = frozenset().union(*map(_letters, filter(None, (alphabet, known(language)))))
    if ours:
        best, rival = _best(counts, [ours])
        if best != WESTERN or _fit(counts, WESTERN, ours)[0] == counts.total():
            return best, rival
    # The alphabet explains no other code page. A wrong dictionary still deserves a warning.
    other, _ = _best(counts, _of_any_language(latin))
    return WESTERN, other if other != WESTERN else None


def _of_any_language(latin: bool) -> list[frozenset[str]]:
    western = [frozenset(accents + accents.upper()) for accents in _WESTERN_ACCENTS]
    alike = [_letters(alphabet) for alphabet in every_known() if alphabet.is_latin == latin]
    return western + alike if latin else alike


@cache
def _letters(alphabet: Alphabet) -> frozenset[str]:
    """The characters beyond ASCII that show a text to be in this alphabet."""
    if alphabet.is_latin:  # Any accent folds to a Latin letter, so only its own letters count.
        shown = alphabet.letters + alphabet.upper(alphabet.letters)
        return frozenset(char for char in shown if not char.isascii())
    chars = {char for encoding in CODE_PAGES for char in _characters(encoding)[128:]}
    return frozenset(char for char in chars if alphabet.has(alphabet.fold(char)))


@cache
def _characters(encoding: str) -> str:
    return bytes(range(256)).decode(encoding, "replace")


def _fit(counts: Counter[int], encoding: str, letters: frozenset[str]) -> tuple[int, int]:
    """How many of the bytes are these letters, and how many are their script's commonest."""
    read = [(_characters(encoding)[byte], count) for byte, count in counts.items()]
    found = [(char, count) for char, count in read if char in letters]
    common = sum(count for char, count in found if char.casefold() in _COMMONEST)
    return sum(count for _, count in found), common


def _differing(counts: Counter[int], first: str, second: str) -> Counter[int]:
    one, other = _characters(first), _characters(second)
    return Counter({byte: count for byte, count in counts.items() if one[byte] != other[byte]})


def _best(counts: Counter[int], languages: Iterable[frozenset[str]]) -> tuple[str, str | None]:
    fits = dict.fromkeys(CODE_PAGES, (0, 0))
    for letters in languages:
        for encoding in CODE_PAGES:
            # To displace Windows-1252, most of what it reads otherwise must be these letters.
            changed = _differing(counts, encoding, WESTERN)
            if encoding == WESTERN or _fit(changed, encoding, letters)[0] * 2 > changed.total():
                fits[encoding] = max(fits[encoding], _fit(counts, encoding, letters))
    most = max(found for found, _ in fits.values())
    tied = {encoding: common for encoding, (found, common) in fits.items() if found == most}
    enough = max(tied.values()) - _CLEAR_LEAD * counts.total()
    best, *others = [encoding for encoding, common in tied.items() if common >= enough]
    if best == WESTERN:
        return best, None
    return best, next((other for other in others if _differing(counts, best, other)), None)
