import random
import re

import pytest

from benchmarks import solver_words
from games.coach import facts, pointers, probes, reasons
from games.dictionaries import editions
from games.engine.alphabets import A_TO_Z, known
from games.engine.deduction import Fact, FactKind
from games.engine.deduction.knowledge import Knowledge
from games.engine.rules import WORD_CODE
from games.models import Game, Role
from tests.coaching import busy_solver, hint, hooks, is_assisted, said, use_up_the_limit
from tests.engine.test_teaching import lessons
from tests.playing import ANSWERS, GUESSES, Visitor, make_dictionary

STEPS = ["look", "fact", "dictionary", "count", "guess"]


def test_a_fact_comes_with_its_reason_and_its_rows(player):
    reply = hint(player, player.play(["stare", "store"]))
    assert hooks(reply, "notes") == ["1.3.green 2.3.grey"]
    assert (
        "STORE is STARE with O instead of A. A green was lost. So A was that green, and O adds "
        "nothing. A is third. O is out."
    ) in said(reply)
    assert hooks(reply, "rows") == ["1 2"]
    assert hooks(reply, "tiles")[0].split() == ["1.2", "2.2"]
    assert hooks(reply, "candidates") == hooks(reply, "suggestion") == []


def knowing(player, secret, words, told):
    game = player.play(words.split(), secret=secret)
    Game.objects.update(assisted=True, hinted=told)
    return game


@pytest.fixture
def learner(db):
    words = ["tween", "yield", "organ", "sheep", "crack", "check"]
    make_dictionary("en", "English", answers=words)
    return Visitor()


def test_a_hint_names_the_word_and_gives_the_reason_first(learner):
    reply = hint(learner, knowing(learner, "tween", "yield", [f"absent:{c}:" for c in "dily"]))
    assert "Y, I, L and D are out. So the green in YIELD must be E. E is third." in said(reply)
    assert hooks(reply, "tiles")[0].split() == ["1.2"]
    assert hooks(reply, "cited")[0].split() == ["1.0", "1.1", "1.3", "1.4"]


def test_facts_with_the_same_reason_are_one_hint(learner):
    reply = hint(learner, knowing(learner, "tween", "organ", ["at:e:2", "at:e:3"]))
    assert (
        "E is third and fourth. ORGAN has no yellows. Its G and A sit where other letters belong. "
        "G and A are out."
    ) in said(reply)


def test_a_choice_that_names_a_second_copy_is_left_unsaid(learner):
    game = knowing(learner, "crack", "check", ["present:c:", "absent:h:"])
    while hooks(reply := hint(learner, game), "rows"):
        assert "a second" not in said(reply)
    assert hooks(reply, "suggestion")


def test_where_to_look_is_skipped_when_it_would_repeat_itself(player):
    game = player.play(["stare", "store"])

    def look(looked):
        return player.post(
            f"/games/{game.pk}/hint/", {"step": "look", "agreed": True, "looked": looked}
        )

    assert hooks(look("2"), "hint") == ["look"]
    assert hooks(look("2"), "looked") == ["1 2"]
    assert look("one").status_code == 400
    assert "A is third." in said(look("1 2"))


@pytest.mark.parametrize("agreed", [False, True])
def test_a_rule_of_the_game_is_free(player, agreed):
    game = player.play(["stare", "store", "horde"])
    assert "data-warning" not in player.get(f"/games/{game.pk}/hint/").text
    assert hint(player, game, "count", agreed=False).status_code == 400
    reply = said(hint(player, game, "look", agreed=agreed))
    assert "HORDE has no greens and no yellows. H, O, R, D and E are out." in reply
    assert "this hint is free" in reply
    assert "data-warning" in player.get(f"/games/{game.pk}/hint/").text
    assert hint(player, game, "look", agreed=False).status_code == 400
    player.guess(game, "plant")
    assert list(player.records().values()) == [4]


def test_what_a_row_counts_is_free_only_when_there_is_nothing_else_to_say(player):
    game = player.play(["stare"])
    assert "Just two of S, T, A, R and E are in" in said(hint(player, game, agreed=False))
    player.guess(game, "store")
    assert hint(player, game, agreed=False).status_code == 400
    assert not is_assisted(game)


def test_a_free_hint_does_not_check_notes(player):
    game = player.play(["stare", "store", "horde"])
    player.note(game, "1.3.grey")  # The rows prove that A is green.
    reply = hint(player, game, agreed=False)
    assert "H, O, R, D and E are out." in said(reply)
    assert hooks(reply, "wrong") == [""]


def test_when_one_answer_is_left_no_test_is_proposed(learner):
    game = knowing(learner, "tween", "yield organ", [])
    while hooks(reply := hint(learner, game), "rows"):
        pass
    assert hooks(reply, "suggestion") == ["tween"]
    assert "Only one answer fits every row." in said(hint(learner, game, "look"))


def test_opening_the_panel_warns_and_marks_nothing(player):
    game = player.play(["stare", "store"])
    panel = player.get(f"/games/{game.pk}/hint/")
    assert "will not count for your record" in said(panel)
    assert 'value="check-fit"' in panel.text  # A tab that is behind gets its notebook from this.
    assert not is_assisted(game)


def test_only_the_first_hint_needs_agreement(player):
    game = player.play(["stare", "store"])
    refused = hint(player, game, agreed=False)
    assert (refused.status_code, is_assisted(game)) == (400, False)
    assert "A is third" not in said(refused)
    assert "Assisted" in said(hint(player, game))
    assert hint(player, game, "count", agreed=False).status_code == 200
    player.guess(game, "plant")
    assert player.records() == {}


def test_facts_do_not_repeat_and_are_recalled_when_none_is_left(player):
    game = player.play(["stare", "store", "horde", "fumes"])
    told = []
    while hooks(reply := hint(player, game), "rows"):
        assert said(reply) not in told
        told.append(said(reply))
    assert "These rows prove nothing new." in said(reply)
    assert "A is third." in said(reply)
    assert "By the dictionary" not in " ".join([*told, said(reply)])
    assert "T is fifth. By the dictionary" in said(hint(player, game, "dictionary"))


def test_the_first_rung_says_where_to_look_and_no_more(player):
    game = player.play(["stare", "store"])
    for _ in range(2):
        reply = hint(player, game, "look")
        assert "Compare STARE and STORE. Only one letter differs." in said(reply)
        assert (hooks(reply, "rows"), hooks(reply, "tiles")) == (["1 2"], [])
        assert "A is third" not in said(reply)
    assert Game.objects.values_list("assisted", "hinted").get() == (True, [])


def test_when_logic_runs_out_a_test_is_proposed_and_the_next_hint_reads_it(db):
    make_dictionary("en", "English", answers=solver_words.shipped("en").answers)
    visitor = Visitor()
    game = visitor.play(["stare", "store", "horde"])
    told = []
    while hooks(reply := hint(visitor, game), "rows"):
        told.append(said(reply))
    assert "Either S or T is in the word, but not both." in told[-1]
    assert "It is time for a test." in said(hint(visitor, game, "look"))
    assert re.search("[A-Z]{5} (tests|adds|has|leaves out)", said(reply))
    [word] = hooks(reply, "suggestion")
    assert visitor.guess(game, word).status_code == 200
    assert "4" in hooks(hint(visitor, game), "rows")[0].split()


@pytest.mark.parametrize(
    ("secret", "words", "summary"),
    [
        ("mango", "stare roast", "O is in the word, but not second."),
        ("satin", "stare least satyr belch", "S is first. A is second. T is third. B, C, E,"),
    ],
)
def test_a_summary_says_where_a_letter_is_not_only_until_it_is_placed(db, secret, words, summary):
    make_dictionary("en", "English", answers=solver_words.shipped("en").answers)
    visitor = Visitor()
    game = visitor.play(words.split(), secret=secret)
    while hooks(reply := hint(visitor, game), "rows"):
        pass
    assert summary in said(reply)


def test_on_hard_the_advice_is_a_word_that_fits_and_never_a_test(player):
    game = player.play(["stare"], level="hard")
    while hooks(hint(player, game), "rows"):
        pass
    advice = "Every guess must fit all the clues so far. Think of a word that fits every row."
    assert advice in said(hint(player, game, "look"))


def test_a_test_says_what_it_asks():
    out = Knowledge(Fact(FactKind.ABSENT, letter) for letter in "horde")
    rows = WORD_CODE.rows("plant", ["horde"])
    assert probes.asks("house", rows, out) == "H, O and E are out, so HOUSE tests only U and S."
    out.learn([Fact(FactKind.PRESENT, "t")])
    assert probes.asks("short", rows, out).endswith("only S. It asks whether T is fifth.")
    beside = probes.asks("store", WORD_CODE.rows("plant", ["stare"]), Knowledge())
    assert beside.startswith("Compared with STARE, STORE has O instead of A.")


def test_facts_that_release_1_0_0_told_are_not_told_again(player):
    game = player.play(["stare", "store"])
    Game.objects.update(assisted=True, hinted=["absent:o:", "at:a:2", "elsewhere:t:1"])
    assert "S, R and E are out." in said(hint(player, game))


def test_a_noted_fact_is_not_told(player):
    game = player.play(["horde", "fumes"])
    player.note(game, *(f"1.{tile}.grey" for tile in range(1, 6)))
    assert "F, U, M, E and S are out." in said(hint(player, game))


def test_a_wrong_note_is_corrected_first(player):
    game = player.play(["stare", "store", "fumes"])
    player.note(game, "1.1.green")
    reply = hint(player, game)
    assert "Your notes in row 1 say otherwise." in said(reply)
    assert hooks(reply, "wrong") == ["1.0 "]


def test_the_count_names_no_word_and_the_best_guess_shows_its_split(player):
    game = player.play(["stare", "store", "horde", "fumes"])
    counted = hint(player, game, "count")
    assert "4 answers still fit." in said(counted)
    assert "plant" not in counted.text.lower()
    assert "Each of the 4 words left would give it a different" in said(hint(player, game, "guess"))


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_every_step_works_before_any_guess(player, kind):
    game = player.start(kind)
    assert "nothing to go on yet" in said(hint(player, game))
    assert hooks(hint(player, game, "count"), "candidates") == [str(len(ANSWERS))]
    assert hooks(hint(player, game, "guess"), "suggestion")[0] in ANSWERS + GUESSES


@pytest.mark.parametrize(
    ("kind", "words", "secrets"),
    [
        ("word-code", ["stare", "store", "horde"], ["plant", "giant"]),
        ("secret-word", ["trace"], ["cramp", "crazy"]),
    ],
)
def test_the_same_rows_get_the_same_hints_whatever_the_secret(english, kind, words, secrets):
    replies = []
    for secret in secrets:
        visitor = Visitor()
        game = visitor.play(words, kind, secret)
        texts = (hint(visitor, game, step).text for step in ["fact", "fact", *STEPS])
        replies.append([text.replace(str(game.pk), "") for text in texts])
    assert replies[0] == replies[1]
    assert "data-suggestion" in replies[0][-1]


def test_easy_counts_only_answers_without_a_repeated_letter(player):
    game = player.play(["stare", "store", "horde", "fumes"], level="easy")
    assert hooks(hint(player, game, "count"), "candidates") == ["3"]


def only_probe_is(role):
    probe = {role: ["psalm"]}
    make_dictionary("en", "English", answers=["polar", "molar", "solar", "crank"], **probe)


@pytest.mark.parametrize(
    ("role", "level", "probes"),
    [("guesses", "standard", True), ("guesses", "hard", False), ("never_suggested", "", False)],
)
def test_a_probe_is_suggested_unless_it_is_barred(db, role, level, probes):
    only_probe_is(role)
    visitor = Visitor()
    game = visitor.play(["crank"], "secret-word", "polar", level=level)
    assert (hooks(hint(visitor, game, "guess"), "suggestion") == ["psalm"]) == probes


def test_a_hint_uses_the_edition_that_the_game_began_with(player, english):
    game = player.play(["stare", "store", "horde", "fumes"])
    with editions.editing(english):
        english.words.filter(text="giant").update(role=Role.REMOVED)
    assert hooks(hint(player, game, "count"), "candidates") == ["4"]


def test_a_best_guess_shows_its_true_spelling(german):
    visitor = Visitor()
    game = visitor.play(["zebra", "apfel"], "secret-word", "kaese")
    reply = hint(visitor, game, "guess")
    assert hooks(reply, "suggestion") == ["kaese"]
    assert "KÄSE" in said(reply)


def test_a_refused_request_marks_nothing(player, stranger):
    game = player.play(["stare", "store"])
    stranger.start()
    careless = Visitor(enforce_csrf_checks=True)
    careless.cookies = player.cookies
    assert hint(stranger, game).status_code == 404
    assert hint(careless, game).status_code == 403
    assert hint(player, game, "secret").status_code == 400
    with busy_solver():
        busy = hint(player, game)
    assert (busy.status_code, busy["Retry-After"]) == (429, "2")
    assert "The server is busy" in said(busy)
    use_up_the_limit(game)
    assert hint(player, game).status_code == 429
    assert Game.objects.values_list("assisted", "hinted").get(pk=game.pk) == (False, [])


def test_a_challenge_and_a_finished_game_have_no_hints(player):
    finished, challenge = player.win_in(2), player.start()
    Game.objects.filter(pk=challenge.pk).update(purpose="challenge")
    assert hint(player, finished).status_code == 409
    assert "Challenges have no hints." in said(hint(player, challenge))
    assert 'id="hints"' not in player.board(challenge)
    assert not is_assisted(finished)
    assert not is_assisted(challenge)


def test_play_goes_on_while_the_solver_is_full(player):
    game = player.start()
    with busy_solver():
        assert player.guess(game, "stare").status_code == 200
        won = player.guess(game, game.secret).text
    assert ('data-status="won"' in won, "data-verdict" in won) == (True, False)
    assert "data-verdict" in player.board(game)


def test_facts_about_one_letter_share_a_sentence():
    told = [
        Fact(FactKind.ELSEWHERE, "t", 1),
        Fact(FactKind.ELSEWHERE, "t", 3),
        Fact(FactKind.AT, "a", 2),
    ]
    told += [
        Fact(FactKind.ELSEWHERE, "a", 0),
        Fact(FactKind.ABSENT, "o"),
        Fact(FactKind.ABSENT, "e"),
    ]
    assert facts.sentences(told) == [
        "A is third.",
        "A is not first.",
        "T is in the word, but not second or fourth.",
        "E and O are out.",
    ]
    assert [facts.restored(facts.stored(fact)) for fact in told] == told


def test_letters_are_listed_in_the_order_of_their_alphabet():
    absent = [Fact(FactKind.ABSENT, letter) for letter in "åæøz"]
    assert facts.sentences(absent, known("nb")) == ["Z, Æ, Ø and Å are out."]


def test_a_row_with_no_grey_names_its_own_letters_and_not_all_the_others(player):
    told = said(hint(player, player.play(["stare"], secret="tears")))
    assert "Every letter but S, T, A, R and E is out." in told


def test_every_reason_met_in_play_becomes_whole_sentences():
    chance, met = random.Random(5), set()
    for _ in range(120):
        secret, *guesses = ("".join(chance.choices("aeilrst", k=5)) for _ in range(4))
        rows = WORD_CODE.rows(secret, guesses)
        for step, _ in lessons(rows):
            met.add(type(step.reason))
            assert [facts.restored(facts.stored(each)) for each in step.statements] == [
                *step.statements
            ]
            pointing = [pointers.where(step, rows, A_TO_Z), pointers.question(step, A_TO_Z)]
            telling = reasons.tell(step, rows, A_TO_Z)[:2]
            for sentence in (*pointing, *telling):
                assert re.fullmatch(r"[A-Z][^%]*[.?]", sentence)
                assert "  " not in sentence
    assert len(met) >= 18
