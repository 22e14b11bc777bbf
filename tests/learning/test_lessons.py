import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import removal
from accounts.models import User
from games.coach import mistakes, reasoning_names
from games.engine import marks
from games.engine.alphabets import A_TO_Z, known
from games.engine.hindsight import Hindsight
from games.engine.lessons import Marking, Topic
from games.engine.rules import GREEN, SECRET_WORD, WORD_CODE, YELLOW
from games.engine.skill import Judge
from games.engine.topics import COURSE, Reasoning
from games.models import Appraisal, Dictionary, Game, LessonDone, Player, Practice, Role
from tests.coaching import hooks, prose, review, said
from tests.learning.lessons import (
    WITH_AN_IDLE_GUESS,
    accept_rodeo,
    answer,
    as_fields,
    enlarge,
    finish,
    lesson_of,
    right,
    some_words,
)
from tests.playing import Visitor, make_dictionary, make_foreign


@pytest.fixture
def learner(english, player):
    enlarge(english)
    return player


def verdict(response):
    return prose(re.search(r"data-message>(.*?)</p>", response.text, re.S)[1])


def done(visitor):
    return re.findall(r'data-lesson="([\w-]+)" data-done', visitor.get("/learn/").text)


def wrong_answers(step):
    if not isinstance(step, Marking):
        return [{"word": word} for word in step.others]
    slips = ({cell: YELLOW if note == GREEN else GREEN} for cell, note in step.notes.items())
    return [as_fields({**step.notes, **slip}) for slip in slips]


def test_the_course_explains_every_wrong_answer_and_ends_in_a_game(learner):
    for count, topic in enumerate(Topic):
        lesson = lesson_of(topic)
        for number, step in enumerate(lesson.steps, 1):
            page = learner.get(f"/learn/{topic}/?step={number}")
            assert hooks(page, "word") == [row.word for row in lesson.rows[: step.rows]]
            reasons = [answer(learner, topic, number, each) for each in wrong_answers(step)]
            assert {reply.status_code for reply in reasons} == {422}
            assert len({verdict(reply) for reply in reasons}) >= min(2, len(reasons) - 1)
            assert LessonDone.objects.count() == count
            page = answer(learner, topic, number, right(step))
            assert verdict(page).startswith("That’s right. ")
            assert not any("%(" in verdict(reply) for reply in [page, *reasons])
        if topic is COURSE[-1]:
            assert (hooks(page, "action"), "You are ready" in page.text) == (["new"], True)
    assert done(learner) == list(Topic)
    assert not Game.objects.exists()


def test_the_further_lessons_are_folded_away_until_the_course_is_done(learner):
    assert '<details class="further">' in learner.get("/learn/").text
    assert "Lesson 6 of 6" in learner.get("/learn/repeats/").text
    for topic in COURSE:
        finish(learner, topic)
    page = learner.get("/learn/")
    assert '<details class="further" open>' in page.text
    assert hooks(page, "action") == ["new"]


def test_a_further_lesson_leads_to_its_puzzles_and_to_the_next(learner):
    page = finish(learner, "comparing")
    assert 'name="kind" value="comparing"' in page.text
    assert 'href="/learn/either-or/" data-action="next"' in page.text
    assert "First lesson" in learner.get("/learn/").text


def test_every_kind_of_reasoning_has_a_lesson_of_its_name(learner):
    for kind in Reasoning:
        page = learner.get(reasoning_names.lesson_url(kind))
        assert f"<h1>{reasoning_names.of(kind)}</h1>" in page.text


def test_a_wrong_note_is_named_with_the_reason_and_the_notes_stay(learner):
    word = lesson_of("no-hits").rows[0].word.upper()
    reply = answer(learner, "no-hits", 1, {"note": ["1.1.grey", "1.3.green"], "check": "on"})
    why = f"{word} has no greens and no yellows. {', '.join(word[:4])} and {word[4]} are out."
    assert verdict(reply).startswith(f"Look again at {word[2]} in {word}. {why}")
    assert re.findall(r'value="(.*?)" data-place', reply.text)[:3] == [
        *("1.1.grey", "1.2.none", "1.3.green")
    ]


def test_without_a_script_a_tap_changes_a_note_and_judges_nothing(learner):
    tapped = answer(learner, "no-hits", 1, {"note": ["1.1.none", "1.1.green"]})
    assert (verdict(tapped), 'value="1.1.yellow"' in tapped.text) == ("", True)
    darkened = answer(learner, "no-hits", 1, {"note": "1.1.green", "darken": 1})
    assert len(re.findall(r'\.grey" data-place', darkened.text)) == 5


def test_bad_requests_are_refused_and_store_nothing(learner):
    assert learner.get("/learn/castling/").status_code == 404
    assert learner.get("/learn/filler/?step=4").status_code == 404
    assert learner.get("/learn/filler/?step=x").status_code == 400
    assert answer(learner, "no-hits", 1, {"note": "1.1.red", "check": "on"}).status_code == 400
    assert answer(learner, "no-hits", 3, {"word": "<b>"}).status_code == 400
    stale = answer(learner, "no-hits", 3, {"word": lesson_of("no-hits").secret, "edition": "old"})
    assert (stale.status_code, "words have changed" in said(stale)) == (409, True)
    assert not Player.objects.exists()


def test_an_admins_right_to_left_dictionary_has_lessons_in_its_own_words(db):
    hebrew = known("he")
    letters = str.maketrans("abcdefghijklmnopqrstuvwxyz", hebrew.letters + hebrew.letters[:4])
    words = {word.translate(letters) for word in some_words()}
    make_dictionary("he", "עברית", answers=words, own_alphabet=hebrew.as_data())
    visitor = Visitor()
    for topic in Topic:
        page = finish(visitor, topic, "he")
        assert 'dir="rtl"' in page.text
        assert set(hooks(page, "word")) <= words
    assert done(visitor) == list(Topic)


@pytest.mark.parametrize(("role", "can"), [(Role.GUESS, True), (Role.NEVER_SUGGESTED, False)])
def test_rarer_words_fill_in_but_never_suggested_ones_do_not(db, role, can):
    enlarge(make_dictionary("en", "English", answers=["plant"]), role)
    page = Visitor().get("/learn/repeats/")
    assert (bool(hooks(page, "word")), "has too few words" in said(page)) == (can, not can)


def test_a_tiny_dictionary_borrows_the_usual_one_and_says_so(learner):
    make_foreign("ru")
    page = Visitor(headers={"Accept-Language": "ru"}).get("/learn/filler/")
    assert "data-borrowed" in page.text
    assert hooks(page, "word")[0] == lesson_of("filler").rows[0].word
    Dictionary.objects.filter(language="en").update(is_active=False)
    assert hooks(learner.get("/learn/filler/"), "word") == []


def test_the_offer_stands_until_the_first_game_or_lesson(learner, stranger):
    assert "data-offer" in learner.get("/").text
    finish(learner, "filler")
    stranger.start()
    assert not any("data-offer" in visitor.get("/").text for visitor in (learner, stranger))


def test_the_rules_link_every_lesson_and_a_review_the_one_for_its_mistake(player, english):
    accept_rodeo(english)
    assert all(f"/learn/{topic}/" in player.get("/rules/").text for topic in COURSE)
    game = player.play(WITH_AN_IDLE_GUESS)
    assert set(hooks(review(player, game, with_solver=False), "lesson")) == {"filler"}
    clean = player.play(["stare", "plant"])
    assert hooks(review(player, clean, with_solver=False), "lesson") == []


def test_learning_merges_at_sign_in_and_is_in_the_download_and_the_deletion(learner, stranger):
    user = User.objects.create_user("ada@example.org")
    stranger.force_login(user)
    finish(stranger, "no-hits"), finish(stranger, "filler")
    finish(learner, "filler"), finish(learner, "repeats"), finish(learner, "repeats")
    early = timezone.now() - timedelta(days=400)
    LessonDone.objects.filter(player__user=None).update(done_at=early)
    game = learner.win_in(3)
    learner.post(f"/games/{game.pk}/practice/", {"rows": 1})
    learner.get("/stats/")

    learner.force_login(user)
    assert done(learner) == done(stranger) == ["no-hits", "filler", "repeats"]
    assert LessonDone.objects.get(topic="filler").done_at == early
    data = json.loads(stranger.get("/accounts/download/").getvalue())
    assert {each["topic"] for each in data["lessons"]} == {"no-hits", "filler", "repeats"}
    assert [each["given_rows"] for each in data["practice"]] == [1]
    assert [each["id"] for each in data["appraisals"]] == [str(game.pk)]
    assert json.loads(Visitor().get("/accounts/download/").getvalue())["lessons"] == []

    removal.delete_account(user=user)
    assert not any(model.objects.exists() for model in (LessonDone, Practice, Appraisal))


@pytest.mark.parametrize(
    ("rules", "words", "topic"),
    [
        (WORD_CODE, "horde fumes plain those", "no-hits"),
        (WORD_CODE, "stare store crumb fumes loath", "one-letter"),
        (SECRET_WORD, "taste those", "placing"),
        (SECRET_WORD, "horde plate", "no-hits"),
    ],
)
def test_a_try_that_could_not_win_leads_to_the_lesson_that_it_overlooked(rules, words, topic):
    *earlier, word = words.split()
    # Each try is the last guess, where any that cannot win is a mistake.
    rules = replace(rules, max_guesses=len(earlier) + 1)
    words = ["plant", "plank"]
    judge = Judge(rules, words, words, words)
    rows = rules.rows("plant", [*earlier, word])
    hindsight = Hindsight("plant", rows, A_TO_Z, no_repeats=False)
    mistake = marks.plays(judge, "plant", hindsight, hard=False)[-1].guess.mistake
    assert mistakes.lesson(mistake, word, rows) == topic
