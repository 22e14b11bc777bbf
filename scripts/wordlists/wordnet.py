"""WordNet 3.0's senses of a word, from the files that `man 5 wndb` describes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KINDS_IN_KEYS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# Regular endings, each with what the base word may end in.
_ENDINGS = {
    "n": {"s": [""], "es": [""], "ies": ["y"], "men": ["man"]},
    "v": {"s": [""], "es": [""], "ies": ["y"], "ed": ["e", ""], "ing": ["e", ""]},
    "a": {"er": ["e", ""], "est": ["e", ""]},
    "r": {},
}
# A ";u" points from a sense to the synset that names its usage.
_RUDE_USAGE = re.compile(r";u (\d{8}) n")
_RUDE = ("ethnic_slur", "obscenity", "disparagement")


@dataclass(frozen=True)
class Sense:
    base: str
    kind: str  # n, v, a or r
    number: int
    tagged: int  # How often WordNet's tagged texts use it.
    gloss: str
    is_name: bool
    is_rude: bool

    @property
    def key(self) -> str:
        return f"{self.base}.{self.kind}.{self.number}"


def senses(word: str) -> list[Sense]:
    """Its own, then those of each word that it is a form of."""
    bases = [(word, kind) for kind in _FILES]
    bases += [(base, kind) for kind in _FILES for base in _bases(word, kind)]
    return [sense for base, kind in dict.fromkeys(bases) for sense in senses_of(base, kind)]


def senses_of(base: str, kind: str) -> list[Sense]:
    found = []
    for number, offset in enumerate(_index(kind).get(base, []), 1):
        head, _, gloss = _synsets(kind)[offset].partition(" | ")
        fields = head.split()
        spellings = [each.partition("(")[0] for each in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        is_rude = not _rude_usages().isdisjoint(_RUDE_USAGE.findall(head))
        tagged = _tagged().get((base, kind, number), 0)
        found.append(Sense(base, kind, number, tagged, gloss, base not in spellings, is_rude))
    return found


def _bases(word: str, kind: str) -> list[str]:
    regular = [
        word.removesuffix(ending) + base_ending
        for ending, base_endings in _ENDINGS[kind].items()
        if word.endswith(ending) and not word.endswith("ss")
        for base_ending in base_endings
    ]
    # HOPED is of HOPE and not of HOP, so only the first that exists counts.
    return _irregular(kind).get(word) or [base for base in regular if base in _index(kind)][:1]


def _lines(name: str) -> list[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.rstrip() for line in lines if not line.startswith(" ")]  # Those are the licence.


@cache
def _index(kind: str) -> dict[str, list[str]]:
    rows = map(str.split, _lines(f"index.{_FILES[kind]}"))
    return {row[0]: row[-int(row[2]) :] for row in rows}


@cache
def _synsets(kind: str) -> dict[str, str]:
    return {line[:8]: line for line in _lines(f"data.{_FILES[kind]}")}


@cache
def _irregular(kind: str) -> dict[str, list[str]]:
    return {form: bases for form, *bases in map(str.split, _lines(f"{_FILES[kind]}.exc"))}


@cache
def _rude_usages() -> set[str]:
    return {offset for name in _RUDE for offset in _index("n")[name]}


@cache
def _tagged() -> dict[tuple[str, str, int], int]:
    counts: defaultdict[tuple[str, str, int], int] = defaultdict(int)
    for key, number, count in map(str.split, _lines("cntlist.rev")):
        base, _, rest = key.partition("%")
        counts[base, _KINDS_IN_KEYS[rest[0]], int(number)] += int(count)
    return counts
