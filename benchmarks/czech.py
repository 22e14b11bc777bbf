"""A word list in an alphabet of 41 letters. It needs wordfreq: uv run --group dictionaries."""

from benchmarks.solver_words import Words
from games.engine import alphabets

ANSWERS, ACCEPTED = 2400, 12_000


def words() -> Words:
    """The commonest five-letter words, uncurated."""
    from wordfreq import iter_wordlist

    alphabet = alphabets.known("cs")
    assert alphabet
    common = list(filter(alphabet.is_word, iter_wordlist("cs")))
    return Words(sorted(common[:ANSWERS]), sorted(common[:ACCEPTED]), alphabet)
