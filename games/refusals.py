"""The ways of saying no. Each carries a sentence for the player, and changes nothing."""

from typing import Any


class Refusal(Exception):
    status = 400

    def __reduce__(self) -> tuple[Any, ...]:
        """For the way back from the pool. Pickle would call `__init__` without its keywords."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class BadWord(Refusal):
    """The word costs no guess and stays in the row to be corrected."""

    status = 422


class UnknownWord(BadWord):
    def __init__(self, message: str, *, language: str, word: str) -> None:
        super().__init__(message)
        self.language = language
        self.word = word


class WrongWord(BadWord):
    """The one refusal that costs something: what its mode has stored, such as a try, stands."""

    def __init__(self, message: str, *, ends_game: bool) -> None:
        super().__init__(message)
        self.ends_game = ends_game


class Conflict(Refusal):
    """The game is not as the browser last saw it."""

    status = 409


class EditRefused(Refusal):
    """The message names the cause and the fix. Nothing has changed."""

    status = 409


class Unavailable(Refusal):
    status = 503


class TooMany(Refusal):
    status = 429

    def __init__(self, message: str, *, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
