"""What a process keeps of editions is bounded by its size."""

import gc
import random
import tracemalloc
import weakref
from itertools import islice, product

import pytest

from games.coach import solvers
from games.dictionaries import editions, memory
from games.dictionaries.packed_words import PackedWords
from games.engine.rules import RULES, WORD_CODE
from games.models import Edition

pytestmark = pytest.mark.django_db


def edition(name, size, letters="abcdefghij"):
    words = [*map("".join, islice(product(letters, repeat=5), size))]
    roles = {"answer": words[: size // 10], "guess": words[size // 10 :], "never-suggested": []}
    joined = {role: " ".join(each) for role, each in roles.items()}
    return Edition.objects.create(digest=str(name), words=joined, spellings={}).digest


def test_forty_editions_in_play_are_each_read_once(django_assert_num_queries):
    digests = [edition(number, 10_000) for number in range(40)]
    with django_assert_num_queries(40):
        for digest in digests * 2:
            editions.load(digest)


def test_the_least_recently_used_edition_is_freed_with_its_solvers(monkeypatch):
    monkeypatch.setattr(memory, "BUDGET", 200_000)
    first, second, *others = (edition(number, 1000) for number in range(6))
    gc.disable()
    try:
        dropped = weakref.ref(solvers.for_edition(WORD_CODE, first))
        kept = editions.load(second)
        for digest in others:
            editions.load(digest)
            assert editions.load(second) is kept
        assert dropped() is None
    finally:
        gc.enable()


def test_an_edition_larger_than_the_budget_evicts_neither_itself_nor_the_rest(monkeypatch):
    monkeypatch.setattr(memory, "BUDGET", 100_000)
    digests = [edition("small", 100), edition("huge", 10_000), edition("tiny", 10)]
    assert [*map(editions.load, digests)] == [*map(editions.load, digests)]


def test_the_estimate_is_close_to_the_memory_that_is_taken():
    solvers.for_edition(WORD_CODE, edition("warming up", 100))
    digest, before = edition("measured", 20_000), memory.used()
    tracemalloc.start()
    for rules in RULES.values():
        solvers.for_edition(rules, digest)
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < memory.used() - before < 2 * taken


@pytest.mark.parametrize("size", [0, 1, 2, 100])
def test_packed_words_behave_as_a_sorted_list(size):
    every = [*map("".join, product("añя", repeat=5))]
    words = random.Random(size).sample(every, size)
    packed, plain = PackedWords(words), sorted(words)
    assert [*packed] == [packed[index] for index in range(len(packed))] == plain
    assert packed[-3::-2] == plain[-3::-2]
    for word in (*every, "", "aaaa", "aaaaaa", "aa aa", None):
        assert (word in packed) == (word in plain)
