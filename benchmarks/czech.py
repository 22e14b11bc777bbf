"""The shipped list with the largest alphabet: 41 letters."""

from benchmarks.solver_words import Words, shipped


def words() -> Words:
    return shipped("cs")
