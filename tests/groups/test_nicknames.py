"""In groups and challenges alike, a nickname can be seen, and told from the others."""

import pytest

from games import names
from games.dictionaries import editions
from games.dictionaries.offensive_nicknames import require_polite
from games.models import Game, Group, Member
from tests.groups.people import Person

INVISIBLE = ["\u3164", "\u2800", "\uffa0", "\u115f\u1160", "\u200d", "\u034f", "\ufe0f", "\u0301"]
COPIES = {
    "Mara": ["MARA", "M\u0430ra", "\u039cara", "\u041c\u0410R\u0410", "m\u0430ra", "𝐌ara"],
    "Bo": [f"Bo{c}" for c in "\u3164\u2800\u034f\u200d\ufe0f\u17b4\U000e0100"] + ["B0"],
    "Ian": ["lan", "ian", "\u0406an"],
    "Zoë": ["Zoe\u0308", "Zo\u0451"],
    "Вера": ["Bepa"],
    "Ann Lee": ["Ann\u2800Lee", "Ann \u3164 Lee"],
    "İpek": ["ipek"],
}
REAL = """
    Jiří, Jiri, Søren, Soren, Jürgen, Weiß, Νίκος, Νίκη, Μαρία, Maria, Мария, Марія, O’Neil, Ian,
    Lan, Íñigo, Inigo, Anne-Zoé, Niccolò, Åse, Ase, Ĳsbrand, Łucja, Lucja, João, Алёна, Алена,
    Håkan, Hakan, Işıl, Çağla, Мар’яна, Їжак, Саша K, Ann 1, Ann 2, 小明, שרה, अनु, ❤️, 👩‍👩‍👧, 👍🏽,
    👍, 🇸🇪, 1️⃣, \U0001fae9, :-)
"""


@pytest.fixture(params=["group", "challenge"])
def link(request, teacher):
    if request.param == "group":
        return teacher.link
    return teacher.post("/challenges/new/", {"word": "plant"}).url


def enter(link, nickname):
    return Person().post(link, {"nickname": nickname})


def stored():
    named = [*Member.objects.filter(is_host=False), *Game.objects.all()]
    return {each.nickname for each in named}


def test_an_invisible_nickname_is_refused(link):
    for nickname in INVISIBLE:
        assert "that can be seen" in enter(link, nickname).text, ascii(nickname)
    assert not stored()


def test_a_copy_of_anothers_nickname_is_refused(link):
    for original, copies in COPIES.items():
        enter(link, original)
        for copy in copies:
            assert "looks like it" in enter(link, copy).text, ascii(copy)
    assert stored() == set(COPIES)


def test_real_names_and_emoji_are_kept_as_typed(link):
    real = {name.strip() for name in REAL.split(",")}
    for name in sorted(real):
        enter(link, name)
    assert stored() == real


def test_a_groups_name_can_be_seen(english):
    reply = Person().post("/groups/new/", {"name": "\u3164", "nickname": "Al"})
    assert "that can be seen" in reply.text


def test_stored_nicknames_that_look_alike_stay_and_are_not_copied_again(teacher, ann, bob):
    bob.nickname = "\u0410nn"
    Member.objects.filter(nickname="Bob").update(nickname=bob.nickname, nickname_key="\u0430nn")
    bob.solve(1)
    assert teacher.do("rename", bob, nickname=bob.nickname).status_code == 302
    assert [name for name, *_ in ann.standings()] == [bob.nickname, "Ann"]
    teacher.do("remove", ann)
    assert enter(teacher.link, "Ann").status_code == 422


def test_a_finished_player_cannot_take_anothers_name_in_a_challenge(ann, bob):
    link = ann.post(f"/games/{ann.win_in(1).pk}/share/").url
    bob.post(link, {"nickname": "Bob"})
    assert ann.post(link, {"nickname": "B\u043eb"}).status_code == 422
    assert ann.post(link, {"nickname": "ANN"}).status_code == 302
    assert set(Game.objects.values_list("nickname", flat=True)) == {"ANN", "Bob"}


def test_a_sharer_goes_by_their_nickname(ann):
    link = ann.post(f"/games/{ann.win_in(1).pk}/share/").url
    page = ann.get(link).text
    assert (">Ann</bdi>" in page, "Anonymous" in page) == (True, False)


def test_leaving_and_joining_again_keeps_the_hosts_rename(teacher, ann):
    teacher.do("rename", ann, nickname="Anna")
    ann.post(f"{ann.link}leave/")
    assert enter(teacher.link, "Anna").status_code == 422
    assert "The host has chosen your nickname" in ann.page
    assert ann.join(teacher, "Rude").standings() == [("Anna", 0, "–")]


def test_signing_in_keeps_the_hosts_rename(teacher, ann, bob, user):
    ann.sign_in(user)
    teacher.do("rename", bob, nickname="Rob")
    assert bob.sign_in(user).standings() == [("Rob", 0, "–")]


RUDE = """
    fuck, ASS, Motherfucker, shit99, 69shit, f u c k, F.U.C.K., fu ck, Mr f u c k, fück, sh1t, a$$,
    BigShit, big_shit, fuuuuck, asssss, ｆｕｃｋ, fu\u0441k, fu\u200dck, f̶u̶c̶k̶
"""
INNOCENT = """
    Cassandra, Dickens, Scunthorpe, Hancock, Titus, Analise, Ana L, Ana L., Assad, Kshitij,
    Di Stefano, McCumber, Maya 2, Bass, Class 5S, Ann-Al Smith, J R R
"""


def test_an_offensive_word_is_refused_however_it_is_written_but_not_within_a_name(teacher):
    group = Group.objects.get()

    def is_taken(nickname):
        try:
            require_polite(nickname.strip(), editions.latest(group.dictionary))
        except names.BadName:
            return False
        return True

    assert list(filter(is_taken, RUDE.split(","))) == []
    assert list(filter(is_taken, INNOCENT.split(","))) == INNOCENT.split(",")


def test_every_way_into_a_group_a_match_or_a_challenge_refuses_it(teacher):
    challenge = Person().post("/challenges/new/", {"word": "plant", "game": "word-code"}).url
    match = Person().post("/matches/new/", {"nickname": "Al"}).url
    for address in (teacher.link, match, challenge, "/matches/new/", "/groups/new/"):
        reply = Person().post(address, {"nickname": "Shit 1", "name": "Owls"})
        assert (reply.status_code, "may offend" in reply.text) == (422, True), address
    assert not stored()
    assert Group.objects.count() == 2


def test_the_host_can_give_a_pupil_a_real_name_that_is_on_the_list(teacher, ann):
    assert enter(teacher.link, "Dick").status_code == 422
    assert teacher.do("rename", ann, nickname="Dick").status_code == 302
