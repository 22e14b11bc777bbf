from functools import partial

import pytest

from games.models import Bout, Game
from tests.groups.test_races import at_once
from tests.matches.rivals import Rival


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_fill_one_seat_and_begin_one_bout(english):
    ann, *others = Rival().make(format="swap"), Rival(), Rival()
    joins = [
        partial(each.post, ann.link, {"nickname": name})
        for each, name in zip(others, "BC", strict=True)
    ]
    statuses = [reply.status_code for reply in at_once(*joins)]
    assert sorted(statuses) == [302, 409]
    bob = others[statuses.index(302)]
    bob.link = ann.link
    at_once(partial(ann.set_word, "plant"), partial(bob.set_word, "giant"))
    assert (Bout.objects.count(), Game.objects.count()) == (1, 2)
    at_once(partial(ann.solve, 2), partial(bob.solve, 1))
    assert ann.winner() == bob.winner() != ""
