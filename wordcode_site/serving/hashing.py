"""Hashing a password takes a third of a second, during which a worker must go on serving."""

from functools import cache

from django.contrib.auth import hashers
from gevent.threadpool import ThreadPool

from games import waiting


@cache
def _thread() -> ThreadPool:
    """A real thread, and only one, so that a wave of sign-ins cannot take every core."""
    return ThreadPool(1)


class Hasher(hashers.PBKDF2PasswordHasher):
    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not waiting.is_serving():
            return super().encode(password, salt, iterations)
        with waiting.away_from_database():
            return str(_thread().apply(super().encode, (password, salt, iterations)))
