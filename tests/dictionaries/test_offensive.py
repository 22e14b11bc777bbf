from dataclasses import replace

import pytest

from games.dictionaries import editions, shipped
from games.dictionaries.offensive import may_offend


@pytest.fixture
def lexicon(english):
    return editions.latest(english)


def test_whole_words_of_any_length_offend(lexicon):
    for text in ("SHIT", "Wanker", "bitch", "big ass", "f-u-c-k", "shit99", "pshaw"):
        assert may_offend(text, lexicon), text
    for text in ("Scunthorpe", "Cassandra", "Dickens", "class", "", "42"):
        assert not may_offend(text, lexicon), text


def test_the_dictionary_rules_on_its_own_words(lexicon):
    assert may_offend("prick", lexicon)
    assert not may_offend("prick", replace(lexicon, accepted=frozenset({"prick"})))
    assert not may_offend("pshaw", replace(lexicon, names=frozenset({"pshaw"})))


def test_every_language_has_shorter_and_longer_ones(lexicon):
    for each in shipped.lists():
        theirs = replace(lexicon, language=each.language, alphabet=each.alphabet)
        words = each.read("offensive-other.txt").split()
        assert min(map(len, words)) < 5 < max(map(len, words))
        assert all(may_offend(each.alphabet.upper(word), theirs) for word in words)
