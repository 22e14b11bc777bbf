"""How an alphabet suits a list: the words that each letter has, and the words that merge."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from games.dictionaries.reading import Reading
from games.dictionaries.refolding import Refolding
from games.engine.alphabets import Alphabet
from games.engine.rules import WORD_LENGTH
from games.models import Role

_MOST_STRANGERS = 12
_MOST_MERGES = 40
_MOST_FOLDED = 100


@dataclass(frozen=True)
class LetterCounts:
    alphabet: Alphabet
    letters: list[tuple[str, int]]  # Each in capitals, with the number of words that have it.
    folded: list[tuple[str, str, int]]  # What stands for a letter, that letter, and its words.
    strangers: list[tuple[str, int]]  # Letters that the alphabet lacks, and the words they cost.
    merges: list[list[str]]  # Spellings that become one word. The first of each is kept.
    merge_count: int  # `merges` has only the first few.

    @property
    def keys(self) -> list[list[tuple[str, str]]]:
        """The keyboard's rows: each letter, with what its key shows."""
        return [[(key, self.alphabet.upper(key)) for key in row] for row in self.alphabet.key_rows]


def of_reading(reading: Reading) -> LetterCounts:
    spellings = {word: spelling for word, spelling, *_ in reading.entries.statements()}
    return _counts(reading.alphabet, spellings, reading.merges, reading.foreign)


def of_refolding(refolding: Refolding) -> LetterCounts:
    words = refolding.words
    spellings = {text: word.spelling for text, word in words.items() if word.role != Role.REMOVED}
    merges = {
        text: [words[text].spelling, *(word.spelling for word in losers)]
        for text, losers in refolding.merged.items()
    }
    unplayable = [word.spelling for word in refolding.unplayable]
    return _counts(refolding.alphabet, spellings, merges, unplayable)


def _counts(
    alphabet: Alphabet,
    spellings: Mapping[str, str],
    merges: Mapping[str, list[str]],
    left_out: Iterable[str],
) -> LetterCounts:
    uses = _words_with_each_letter(spellings)
    written = chain(spellings.values(), *(others for _, *others in merges.values()))
    accented = _words_with_each_letter(
        alphabet.lower(each) for each in written if not alphabet.has(each)
    )
    lacking = (word for word in map(alphabet.fold, left_out) if len(word) == WORD_LENGTH)
    strangers = _words_with_each_letter(lacking).most_common()
    return LetterCounts(
        alphabet,
        letters=[(alphabet.upper(letter), uses[letter]) for letter in alphabet.letters],
        folded=[
            (char, alphabet.fold(char), count)
            for char, count in accented.most_common()
            if char.isalpha() and not alphabet.has(char)
        ][:_MOST_FOLDED],
        strangers=[each for each in strangers if not alphabet.has(each[0])][:_MOST_STRANGERS],
        merges=[
            in_capitals(merges[word], alphabet) for word in alphabet.in_order(merges)[:_MOST_MERGES]
        ],
        merge_count=len(merges),
    )


def _words_with_each_letter(words: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(map(dict.fromkeys, words)))


def in_capitals(spellings: Sequence[str], alphabet: Alphabet) -> list[str]:
    """Unless capitals would hide the difference, as Greek ones do, which have no accents."""
    capitals = [alphabet.upper(spelling) for spelling in spellings]
    return capitals if len(set(capitals)) == len(capitals) else list(spellings)
