import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from accounts import removal
from games.dictionaries import editions
from games.groups import group_games, host_actions, members
from games.models import Attempt, Game, Grade, Member, Player, Puzzle, Round
from games.puzzles import deals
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


def crossing(*actions):
    """Each is an action and a table. None goes on until each has locked a row of its table."""
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer at a time")
    barrier = Barrier(len(actions), timeout=60)

    def run(action, table):
        waits = [barrier.wait]

        def pause(execute, sql, *rest):
            result = execute(sql, *rest)
            if waits and re.search(rf'FROM "?{table}\b.* FOR .*UPDATE', sql):
                waits.pop()()
            return result

        with connection.execute_wrapper(pause):
            return action()

    return at_once(*(partial(run, *each) for each in actions))


@pytest.mark.parametrize("way", ["hands over", "leaves", "deletes their account"])
def test_the_heir_plays_while_the_host_goes(teacher, ann, user, way):
    teacher.sign_in(user)
    host, heir = Member.objects.order_by("pk")
    go = {
        "hands over": lambda: host_actions.hand_over(host=host, member_id=heir.pk),
        "leaves": lambda: members.leave(member=host),
        "deletes their account": lambda: removal.delete_account(user=user),
    }[way]
    _, game = crossing(
        (go, "games_group"), (lambda: group_games.next_game(member=heir), "games_player")
    )
    assert (Member.objects.get(is_host=True), game.secret) == (heir, "plant")


def test_a_member_deletes_their_account_while_the_group_is_handed_to_them(teacher, ann, user):
    ann.sign_in(user)
    host, heir = Member.objects.order_by("pk")
    crossing(
        (lambda: host_actions.hand_over(host=host, member_id=heir.pk), "games_group"),
        (lambda: removal.delete_account(user=user), "games_player"),
    )
    assert Member.objects.get(is_host=True) == host


def test_an_offline_puzzle_is_sent_while_a_new_one_is_asked_for(english):
    lexicon, grade = editions.latest(english), Grade.EASY
    Puzzle.objects.create(edition_id=lexicon.digest, grade=grade, secret="plant", words="stare")
    who = {"player_id": Player.objects.create().pk}
    [deal] = deals.keep_puzzles(**who, lexicon=lexicon, wanted={grade: 1}, pay=lambda new: None)
    send = partial(deals.settle_puzzle, **who, game_id=deal.pk, words=["plant"], gave_up=False)
    crossing(
        (send, "games_game"),
        (lambda: deals.next_puzzle(**who, lexicon=lexicon, grade=grade), "games_player"),
    )
    assert Game.objects.get().status == "won"
