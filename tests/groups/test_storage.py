"""How much one player, or one address, can store in rounds."""

from contextlib import suppress
from itertools import count

import pytest

from games.groups import limits
from games.models.groups import Round, RoundWord
from games.refusals import TooMany

LONGEST = [RoundWord("plant", "", "\N{SEEDLING}" * 200)] * 30
USUAL = [RoundWord("plant", "", "a living thing that grows in earth and has leaves")] * 30


def rounds_until_refused(player, address):
    with suppress(TooMany):
        for made in count():  # noqa: B007
            limits.spend_on_round(player, address, LONGEST)
    return made


def test_the_longest_lists_run_out_for_a_player_and_then_for_their_address(db):
    assert [rounds_until_refused(player, "here") for player in range(10)] == [8] * 8 + [4, 0]
    assert rounds_until_refused(10, "elsewhere") == 8


def test_a_school_does_not_notice_even_if_a_pupil_keeps_trying(db):
    rounds_until_refused(0, "school")
    for _ in range(100):
        with pytest.raises(TooMany):
            limits.spend_on_round(0, "school", LONGEST)
    for teacher in range(1, 101):
        for _ in range(5):
            limits.spend_on_round(teacher, "school", USUAL)


def test_a_refused_list_stores_nothing_and_stays_in_the_form(teacher):
    rounds_until_refused(Round.objects.get().author.player_id, "elsewhere")
    fields = {"name": "Larks", "nickname": "T", "words": "stare - to look hard"}
    for url in ("/groups/new/", f"{teacher.link}rounds/new/"):
        page = teacher.post(url, fields).text
        assert ("Try again in" in page, "stare - to look hard" in page) == (True, True)
    assert Round.objects.count() == 1
