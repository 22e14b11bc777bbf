"""A word list in an alphabet of 41 letters. It needs wordfreq: uv run --group dictionaries."""

from benchmarks.solver_words import Words
from games.engine import alphabets

ANSWERS, ACCEPTED = 2400, 12_000

ALPHABET = alphabets.known("cs") or alphabets.A_TO_Z


def words() -> Words:
    """The commonest five-letter words, uncurated."""
    from wordfreq import iter_wordlist

    common = list(filter(ALPHABET.is_word, iter_wordlist("cs")))
    return Words(sorted(common[:ANSWERS]), sorted(common[:ACCEPTED]))
