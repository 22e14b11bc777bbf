"""Asking for help, and reading the replies as a player does."""

import re
from contextlib import contextmanager, suppress
from html import unescape

from django.utils.html import strip_tags

from games import pool
from games.limits import SOLVER
from games.models import Game
from games.refusals import TooMany
from tests.playing import SCRIPT


def hint(visitor, game, step="fact", agreed=True):
    data = {"step": step, "agreed": agreed}
    return visitor.post(f"/games/{game.pk}/hint/", data, headers=SCRIPT)


def review(visitor, game, *, with_solver=True):
    return visitor.get(f"/games/{game.pk}/review/", {"solver": "on"} if with_solver else {})


def is_assisted(game):
    return Game.objects.get(pk=game.pk).assisted


def prose(html):
    return " ".join(unescape(strip_tags(html.replace("<li>", " "))).split())


def said(response):
    return prose(response.text)


def hooks(response, name):
    return re.findall(rf'data-{name}="([^"]*)"', response.text)


def use_up_the_limit(game):
    with suppress(TooMany):
        for _ in range(SOLVER.allowed):
            SOLVER.spend(game.player_id)


@contextmanager
def busy_solver():
    """Fill the pool, as other players' requests would."""
    pool.QUICK.owners += range(-pool.QUICK.most_jobs, 0)
    try:
        yield
    finally:
        pool.QUICK.owners.clear()
