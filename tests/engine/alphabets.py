"""Running a test that is written in A to Z over other alphabets."""

from string import ascii_lowercase

import pytest

from games.engine.alphabets import known

SEVERAL = ["en", "tr", "ru", "cs"]
several_alphabets = pytest.mark.parametrize("alphabet", [*map(known, SEVERAL)], ids=SEVERAL)


def into(alphabet):
    """A table for `str.translate`, from a to z to the alphabet's last letters, backwards."""
    return str.maketrans(ascii_lowercase, alphabet.letters[::-1][:26])


def rewritten(words, alphabet):
    return [word.translate(into(alphabet)) for word in words]
