from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.models import Attempt, Member, Round
from tests.groups.people import Person

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def twin(person):
    other = Person()
    other.cookies, other.link = person.cookies.__class__(person.cookies), person.link
    return other


def test_simultaneous_requests_take_turns(teacher, ann):
    joins = at_once(*[lambda: Person().post(ann.link, {"nickname": "Sam"})] * 3)
    assert sorted(reply.status_code for reply in joins) == [302, 422, 422]
    [game] = set(at_once(ann.next_game, twin(ann).next_game))
    at_once(lambda: teacher.new_round(after=1), lambda: twin(teacher).new_round(after=1))
    assert (Member.objects.count(), Round.objects.count()) == (3, 2)

    ann.guess(game, "stare")
    won, *_ = at_once(
        lambda: ann.guess(game, "plant"),
        lambda: teacher.do("close-round", which=1),
        lambda: twin(teacher).page,
    )
    score = 2 if won.status_code == 200 else 12
    assert Attempt.objects.get().score == score
    assert ann.standings("overall")[0] == ("Ann", 1, f"{score}.00")
