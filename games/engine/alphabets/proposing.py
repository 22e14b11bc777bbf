"""Working out an alphabet from a list of words, or from its letters alone."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from math import ceil

from games.engine.alphabets import keyboards, scripts
from games.engine.alphabets.alphabet import MOST_LETTERS, Alphabet, AlphabetError, check_letters
from games.engine.alphabets.languages import A_TO_Z, every_known, known, with_latin_defaults
from games.engine.alphabets.scripts import script_of

_DOTTED_CAPITALS = "i=İ ı=I"
_DOTTED_LOWER = str.maketrans("İI", "iı")
# A list this long uses every letter that its language has.
_FULL_LIST = 1000
# Their marks show stress or vowels, and make no new letter.
_SCRIPTS_WITHOUT_ACCENTED_LETTERS = ("GREEK", "HEBREW", "ARABIC")


def propose(spellings: Collection[str], language: str = "") -> Alphabet:
    """The language's known alphabet if it can spell half the words, or else one derived from them.

    Raises AlphabetError if there are no words, or if no keyboard or tiles could hold them.
    """
    usual = known(language)
    if usual and sum(usual.has(usual.fold(each)) for each in spellings) * 2 >= len(spellings):
        return usual
    words = _in_the_main_script(spellings)
    if not words:
        raise AlphabetError("letters", "There are no words from which to take the letters.")
    if problem := scripts.obstacle(words):
        raise AlphabetError("letters", problem)
    letters = _letters_of(words)
    if len(words) < _FULL_LIST:  # A short list misses some letters by chance.
        letters += [letter for letter in _basic_letters(letters) if letter not in letters]
    related = _related(letters)
    kept = _ordered(letters[:MOST_LETTERS], related)
    if sum(all(c in kept or _bare(c) in kept for c in word) for word in words) * 2 < len(words):
        problem = f"No {MOST_LETTERS} letters, which is all that fit a phone, spell half the words."
        raise AlphabetError("letters", problem)
    return _arranged(kept, related)


def from_letters(text: str, language: str = "") -> Alphabet:
    """An alphabet of the letters in this text, in its order. The other parts are borrowed."""
    letters = unicodedata.normalize("NFC", re.sub(r"[\s,]", "", text))
    letters = letters.translate(_DOTTED_LOWER).lower() if "İ" in letters else letters.lower()
    letters = "".join(c for c in letters if _ordinary(c) == c or _ordinary(c) not in letters)
    letters = "".join(map(_ordinary, letters))
    check_letters(letters)
    usual = known(language)
    if usual and script_of(usual.letters[0]) == script_of(letters[0]):
        return _arranged(letters, usual, own_folds=True)
    return _arranged(letters, _related(letters))


@cache
def _ordinary(letter: str) -> str:
    """The ordinary form of a final letter in Greek or Hebrew; or else the letter itself."""
    try:
        return unicodedata.lookup(unicodedata.name(letter).replace("LETTER FINAL ", "LETTER "))
    except (KeyError, ValueError):
        return letter


@cache
def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _basic_letters(letters: Collection[str]) -> str:
    """The other letters that a language with these is likely to have."""
    kin = _of_the_same_script(letters)
    if not kin:
        return ""
    fullest = min(kin, key=lambda alphabet: len(set(letters) - set(alphabet.letters)))
    return fullest.letters if "ı" in letters or not fullest.is_latin else A_TO_Z.letters


def _least_words(total: int) -> int:
    """A letter that fewer words have is taken for a stray: a loan, a name or damaged text."""
    return max(min(3, ceil(total / 20)), total // 500)


def _in_the_main_script(spellings: Iterable[str]) -> set[str]:
    """The words in lower case and without final forms. Those of other scripts are left out."""
    by_script: defaultdict[str, list[str]] = defaultdict(list)
    for spelling in spellings:
        word = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", spelling)))
        if len(used := set(map(script_of, word))) == 1:
            by_script[used.pop()].append(word)
    words = max(by_script.values(), key=len, default=[])
    dotted = sum("ı" in word or "İ" in word for word in words) >= _least_words(len(words))
    lowering = _DOTTED_LOWER if dotted else {ord("İ"): ord("i")}
    small = {"".join(map(_ordinary, word.translate(lowering).lower())) for word in words}
    if words and script_of(words[0][0]) in _SCRIPTS_WITHOUT_ACCENTED_LETTERS:
        return {"".join(map(_bare, word)) for word in small}
    return small


def _letters_of(words: set[str]) -> list[str]:
    """Those that tell words apart or that enough words have, commonest first."""
    uses = Counter(letter for word in sorted(words) for letter in dict.fromkeys(word))
    ranked = [c for c, _ in uses.most_common() if _can_have_a_key(c)]
    chosen = {letter for letter in ranked if uses[letter] >= _least_words(len(words))}
    # A rare letter is no stray if its script's other languages have it, as with Russian ъ.
    chosen |= uses.keys() & _basic_letters(chosen)
    rivals = _rivals(words)
    for letter in ranked:
        if letter not in chosen and _merged(rivals, chosen | {letter}) < _merged(rivals, chosen):
            chosen.add(letter)
    return [letter for letter in ranked if letter in chosen]


def _can_have_a_key(letter: str) -> bool:
    return (
        letter.isalpha() and ord(letter) <= 0xFFFF and (len(letter.upper()) == 1 or letter == "ß")
    )


def _rivals(words: set[str]) -> list[str]:
    """The words that differ from another by accents alone."""
    alike = Counter(map(A_TO_Z.fold, words))
    return [word for word in words if alike[A_TO_Z.fold(word)] > 1]


def _merged(words: list[str], letters: set[str]) -> int:
    """How many words would be lost by merging, if only these letters kept their accents."""
    dropping = {ord(c): A_TO_Z.fold(c) for c in set().union(*words) - letters}
    return len(words) - len({word.translate(dropping) for word in words})


def _related(letters: Collection[str]) -> Alphabet | None:
    """The known alphabet that is most like these letters, if any is of their script."""
    wanted = set(letters)

    def distance(alphabet: Alphabet) -> int:
        return 2 * len(wanted - set(alphabet.letters)) + len(set(alphabet.letters) - wanted)

    return min(_of_the_same_script(letters), key=distance, default=None)


def _of_the_same_script(letters: Collection[str]) -> list[Alphabet]:
    main = [script for script, _ in Counter(map(script_of, letters)).most_common(1)]
    return [each for each in every_known() if script_of(each.letters[0]) in main]


def _ordered(letters: list[str], related: Alphabet | None) -> str:
    """In the related alphabet's order. Any other letter follows its bare form, or comes last."""
    places = {letter: at for at, letter in enumerate(related.letters if related else "")}

    def place(letter: str) -> tuple[int, bool, str]:
        at = places.get(letter, places.get(_bare(letter), len(places)))
        return at, letter not in places, unicodedata.normalize("NFD", letter)

    return "".join(sorted(letters, key=place))


def _arranged(letters: str, related: Alphabet | None, *, own_folds: bool = False) -> Alphabet:
    """Give the letters whatever fits them of a related alphabet's keys and rules.

    Latin folds such as ä=ae are one language's custom, so they are borrowed only with `own_folds`.
    """
    if related is None:
        is_rtl = unicodedata.bidirectional(letters[0]) in ("R", "AL")
        keys = keyboards.adapted("", letters)
        return Alphabet(letters, keys, direction="rtl" if is_rtl else "ltr")
    folds = related.folds.split() if own_folds or not related.is_latin else []
    folds = [rule for rule in folds if rule[0] not in letters and not rule[2:].strip(letters)]
    # These are Greek capitals without accents, which only suit vowels that are not letters.
    capitals = [rule for rule in related.capitals.split() if rule[0] not in letters + "iı"]
    alphabet = Alphabet(
        letters,
        keyboards.adapted(related.keys, letters),
        folds=" ".join(folds),
        capitals=_DOTTED_CAPITALS if "ı" in letters else " ".join(capitals),
        finals=" ".join(rule for rule in related.finals.split() if rule[0] in letters),
        direction=related.direction,
        desktop=related.desktop if set(letters) == set(related.letters) else "",
    )
    return with_latin_defaults(alphabet)
