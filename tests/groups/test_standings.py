import itertools
import re
from fractions import Fraction

import pytest
from django.db import connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from games.engine.rules import WORD_CODE
from games.groups import scoring
from games.models import Game, Group, Member, Round
from tests.groups.people import Person
from tests.playing import statements


def test_fewer_is_better_a_loss_counts_and_ties_are_ties(teacher, ann, bob):
    cy, _idle = Person().join(teacher, "Cy"), Person().join(teacher, "Al")
    ann.solve(1, 0)
    bob.solve(3, 5)
    cy.solve(4, 4)
    teacher.solve(1, 1)
    expected = [("Bob", 1, "4.00"), ("Cy", 1, "4.00"), ("Ann", 3, "6.50"), ("Al", 0, "–")]
    assert ann.standings() == teacher.standings() == expected


def test_joining_late_does_not_win_and_missing_a_round_does_not_ruin(english):
    host = Person().make(size=1)
    slow = Person().join(host, "Slow")
    for number in range(4):
        if number != 1:
            host.solve(3, round=number + 1)
        slow.solve(6)
        host.new_round(size=1)
    late = Person().join(host, "Late")
    for person, guesses in [(late, 1), (host, 3), (slow, 6)]:
        person.solve(guesses)
    assert [name for name, *_ in host.standings()] == ["Late", "Host", "Slow"]
    assert host.standings("overall") == [
        ("Host", 1, "3.80"),
        ("Late", 2, "4.90"),
        ("Slow", 3, "6.00"),
    ]
    # Stored tallies follow a late result in an old round, and a member who goes.
    host.solve(2, round=2)
    assert host.standings("overall")[0] == ("Host", 1, "2.80")
    host.do("remove", slow)
    assert host.standings("overall") == [("Host", 1, "2.80"), ("Late", 2, "3.20")]


ROUNDS = st.lists(
    st.tuples(
        st.sampled_from([None, 1, 2]),
        st.dictionaries(st.tuples(st.integers(1, 4), st.integers(1, 3)), st.integers(1, 12)),
    ),
    max_size=4,
)


@given(ROUNDS)
def test_summed_tallies_agree_with_the_sentence(rounds):
    rounds = [(by, {key: s for key, s in scores.items() if key[0] != by}) for by, scores in rounds]
    tallies = [
        (by, scoring.tally(((*key, s) for key, s in scores.items()), WORD_CODE))
        for by, scores in rounds
    ]
    places = scoring.places(tallies)
    assert set(places) == {member for _by, scores in rounds for member, _at in scores}
    for member, place in places.items():
        counted = []
        for author, scores in rounds:
            for at in {at for _member, at in scores} if author != member else ():
                theirs = [score for key, score in scores.items() if key[1] == at]
                counted.append(scores.get((member, at), Fraction(sum(theirs), len(theirs)) + 1))
        assert place.score == int(100 * Fraction(sum(counted), len(counted)) + Fraction(1, 2))
        assert place.rank == 1 + sum(other.score < place.score for other in places.values())


def test_a_score_is_rounded_once():
    # Member 4 has 2 guesses, and 5/3 + 1 for the word that they missed: 2.333 a word.
    tally = scoring.tally([(1, 1, 1), (2, 1, 2), (3, 1, 2), (4, 2, 2)], WORD_CODE)
    assert scoring.places([(None, tally)])[4].score == 233


def test_a_tally_stored_by_an_earlier_release_is_made_again(teacher, ann):
    ann.solve(2)
    teacher.new_round()
    Round.objects.filter(number=1).update(
        tally=[[0, 1], 1, 300, [Member.objects.get(nickname="Ann").pk], [-100], [1]]
    )
    assert ann.standings("overall")[0] == ("Ann", 1, "2.00")


def test_the_grid_has_the_unfinished_the_unstarted_and_the_hardest(teacher, ann, bob):
    ann.solve(2, 0)
    ann.next_game()
    page = teacher.get(f"{teacher.link}host/").text
    assert re.findall(r'data-state="(\w+)"', page) == ["won", "lost", "playing", *["unstarted"] * 3]
    assert re.findall(r'data-hard="(\d)"', page) == ["2", "1"]


def test_names_and_meanings_stay_text(english):
    markup = '<img src=x>"'
    host = Person().make(f"plant - {markup}", name=markup, nickname=markup + "!")
    member = Person().join(host, markup)
    game = member.solve(1)
    pages = ["", "host/?round=1&words=shown", "code/", "rounds/1/1/", "rounds/new/"]
    sent = [host.get(host.link + page).text for page in pages]
    sent += [host.all_news(), host.all_news("host/")]
    sent += [host.get(member.controls).text, member.board(game), member.get("/").text]
    sent += [Person().get(link).text for link in (host.link, host.restore_link(member))]
    assert all("<img src=x" not in text and "&lt;img src=x" in text for text in sent)


def test_closing_a_round_ends_its_games_and_only_played_ones_count(teacher, ann, bob):
    ann.guess(ann.next_game(), "stare")
    bob.next_game()
    teacher.do("close-round", which=1)
    assert ann.standings() == [("Ann", 1, "12.00"), ("Bob", 0, "–")]
    assert (ann.next_game(), Game.objects.filter(status="playing").count()) == (None, 0)


def test_a_game_that_the_host_ended_is_not_called_given_up(teacher, ann, bob):
    game = ann.next_game()
    ann.guess(game, "stare")
    bob.solve(1)
    teacher.do("close-round", which=1)
    for page in (ann.board(game), bob.get(f"{bob.link}rounds/1/1/").text):
        assert ("Round closed after 1 guess" in page, "Given up" in page) == (True, False)
    assert [each["status"] for each in ann.get("/accounts/download/").json()["games"]] == ["lost"]


@pytest.mark.parametrize(
    "path", ["?round=1", "host/?round=1", "rounds/1/1/", "results.csv", "results.xlsx", None]
)
def test_a_page_survives_a_deletion_between_any_two_of_its_queries(teacher, ann, path):
    game = ann.solve(2)
    teacher.new_round()
    who, url = (ann, game.get_absolute_url()) if path is None else (teacher, teacher.link + path)

    def status(doomed, before):
        count = itertools.count()

        def delete_first(execute, *query):
            if next(count) == before:
                doomed.delete()
            return execute(*query)

        with transaction.atomic(), connection.execute_wrapper(delete_first):
            reply = who.get(url)
            transaction.set_rollback(True)
        return reply.status_code

    who.get(url)
    queries = range(len(statements(lambda: who.get(url))))
    doomed = (Round.objects.filter(number=1), Group.objects.all())
    assert {status(each, before) for each in doomed for before in queries} <= {200, 403, 404}


def test_only_those_allowed_start_a_round_and_two_taps_start_one(teacher, ann, bob):
    assert ann.post(f"{ann.link}rounds/new/").status_code == 403
    teacher.do("configure", name="Owls", anyone_starts="on")
    ann.new_round(after=1)
    bob.new_round(after=1)
    assert Round.objects.count() == 2
    teacher.do("delete-round", which=2)
    assert teacher.do("delete-round", which=1).status_code == 409


def test_drawn_words_do_not_repeat_soon(english):
    Person().make(size=6).new_round(size=6)
    assert len({word[0] for round in Round.objects.all() for word in round.words}) == 12


def test_pages_take_the_same_queries_however_large_the_group(teacher, ann):
    def costs():
        pages = ["", "host/", "results.csv", "rounds/1/1/"]
        urls = [*(teacher.link + page for page in pages), "/", "/accounts/download/"]
        return [len(statements(lambda url=url: teacher.get(url))) for url in urls]

    ann.solve(1)
    teacher.new_round("stare\nstore")
    small = costs()
    for number in range(3):
        Person().join(teacher, f"P{number}").solve(1, round=1)
        teacher.new_round("stare\nstore")
        ann.solve(1, 1)
    assert costs() == small
