"""The alphabets that have names: those of languages.toml, and the A to Z ones of release 1.0.0."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from games.engine.alphabets.alphabet import Alphabet

LAYOUTS = {
    "qwerty": "qwertyuiop asdfghjkl zxcvbnm",
    "azerty": "azertyuiop qsdfghjklm wxcvbn",
    "qwertz": "qwertzuiop asdfghjkl yxcvbnm",
}
# Unicode does not take these apart into a letter and an accent.
_LATIN_FOLDS = "æ=ae œ=oe ß=ss ø=o ł=l đ=d ı=i"
FOLDINGS = {"plain": "", "german": "ä=ae ö=oe ü=ue"}


def with_latin_defaults(alphabet: Alphabet) -> Alphabet:
    """Add the usual folds for the Latin letters that the alphabet says nothing about."""
    usual = [
        rule
        for rule in _LATIN_FOLDS.split()
        if not alphabet.has(alphabet.fold(rule[0])) and alphabet.has(rule[2:])
    ]
    return replace(alphabet, folds=" ".join([*alphabet.folds.split(), *usual]))


@cache
def _a_to_z(folding: str, layout: str) -> Alphabet:
    return with_latin_defaults(Alphabet(ascii_lowercase, LAYOUTS[layout], FOLDINGS[folding]))


def named(folding: Alphabet | str, layout: str = "qwerty") -> Alphabet:
    """A to Z under a folding rule, "plain" or "german". An alphabet is returned as it is."""
    return folding if isinstance(folding, Alphabet) else _a_to_z(folding, layout)


A_TO_Z = named("plain")


@cache
def _by_code() -> dict[str, dict[str, Any]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {code: parts for codes, parts in table.items() for code in codes.split()}


def codes() -> list[str]:
    return sorted(_by_code())


def known(language: str) -> Alphabet | None:
    """The usual alphabet of a language, by a code such as sv or pt-br."""
    parts = _by_code().get(language) or _by_code().get(language.partition("-")[0])
    return with_latin_defaults(Alphabet(**parts)) if parts else None


@cache
def every_known() -> tuple[Alphabet, ...]:
    """Each once, in the order of languages.toml."""
    return tuple(dict.fromkeys(filter(None, map(known, _by_code()))))


def names_of(alphabet: Alphabet) -> tuple[str, str] | None:
    """The folding rule and the layout from which `named` makes this alphabet, if it can."""
    pairs = ((folding, layout) for folding in FOLDINGS for layout in LAYOUTS)
    return next((pair for pair in pairs if named(*pair) == alphabet), None)


def of_list(language: str, about: Mapping[str, Any]) -> Alphabet:
    """A shipped list's alphabet: the one that its about.toml gives, or else its language's."""
    if "alphabet" in about:
        return with_latin_defaults(Alphabet(**about["alphabet"]))
    if "folding" in about:
        return named(about["folding"], about.get("layout", "qwerty"))
    return known(language) or A_TO_Z
