"""What each row of a game added to what could be known."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import Fact, common_facts, without_redundant
from games.engine.deduction.logic import Logic
from games.engine.rules import Row


class NewFacts(NamedTuple):
    logic: tuple[Fact, ...]
    """Now true of any five letters that fit, though the dictionary may have told it sooner."""
    dictionary: tuple[Fact, ...]
    """Now true of every candidate, and not by logic alone."""


def new_facts(
    rows: Sequence[Row],
    candidates_after_each_row: Sequence[Sequence[str]],
    *,
    alphabet: Alphabet = A_TO_Z,
) -> list[NewFacts]:
    """For each row, the facts that first became provable with it, less those that others imply.

    Only a letter that has been played is reported as absent, and only a tile as misplaced.
    """
    logic = Logic(rows, alphabet=alphabet)
    found = []
    earlier: Sequence[str] = ()
    for n, (_, candidates) in enumerate(zip(rows, candidates_after_each_row, strict=True), 1):
        so_far = (1 << n) - 1
        example = logic.example(so_far)
        true = common_facts(candidates or [example], rows[:n]) if example else ()
        proved = [fact for fact in true if logic.proves(so_far, fact)]
        old = [fact for fact in proved if logic.proves(so_far >> 1, fact)]
        listed = [fact for fact in true if earlier and all(map(fact.holds, earlier))]
        by_dictionary = without_redundant(true if candidates else (), proved + listed)
        found.append(NewFacts(without_redundant(proved, old), by_dictionary))
        earlier = candidates
    return found
