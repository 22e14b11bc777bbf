"""The rows of groups in tests/site/test_routes.py."""

from games.groups import members
from games.groups.lists import saved
from games.models import Group, Player
from games.models.groups import RoundWord

# What a stranger, another player, an editor, a member and the host each get.
EVERYONE = (200,) * 5
NOBODY = (404,) * 5
ONWARD = (302,) * 5
MEMBERS = (302, 302, 302, 200, 200)
HOST = (403, 403, 403, 403, 200)

ROUTES = {
    "join/": EVERYONE,
    "POST join/": (422,) * 5,
    "groups/new/": EVERYONE,
    "POST groups/words/": EVERYONE,
    "groups/lists/": EVERYONE,
    "groups/lists/<int:list_id>/": NOBODY,
    "POST groups/lists/<int:list_id>/": NOBODY,
    "groups/<int:group_id>/": (404, 404, 404, 302, 302),
    "games/<uuid:game_id>/group/": NOBODY,
    "POST games/<uuid:game_id>/group/": NOBODY,
    "POST c/<token>/together/": ONWARD,
    "^g(?:/(?P<token>.*))?$": NOBODY,
    "g/<token>/": EVERYONE,
    "POST g/<token>/": (422, 422, 422, 302, 302),
    "POST g/<token>/news/": MEMBERS,
    "POST g/<token>/host/news/": HOST,
    "g/<token>/code/": (302, 302, 302, 403, 200),
    "g/<token>/code.svg": (302, 302, 302, 403, 200),
    "g/<token>/rounds/new/": (302, 302, 302, 403, 200),
    "POST g/<token>/rounds/new/": (302, 302, 302, 403, 302),
    "g/<token>/rounds/<int:number>/<int:position>/": (302, 302, 302, 403, 403),
    "g/<token>/rounds/<int:number>/mine/": MEMBERS,
    "POST games/<uuid:game_id>/reveal/": NOBODY,
    "g/<token>/restore/": NOBODY,
    "POST g/<token>/restore/": NOBODY,
    "g/<token>/host/": HOST,
    "POST g/<token>/host/": (403, 403, 403, 403, 400),
    "g/<token>/members/<int:member_id>/": HOST,
    "POST g/<token>/members/<int:member_id>/": (403, 403, 403, 403, 400),
    "g/<token>/results.csv": HOST,
    "g/<token>/results.xlsx": HOST,
    "g/<token>/wall/": HOST,
    "POST g/<token>/wall/": (403, 403, 403, 403, 400),
    "POST g/<token>/wall/news/": HOST,
    "g/<token>/lobby/": ONWARD,
    "POST g/<token>/lobby/news/": MEMBERS,
    "POST g/<token>/board/news/": MEMBERS,
    "g/<token>/back/": (200, 200, 200, 302, 302),
    "POST g/<token>/back/": (422, 422, 422, 302, 302),
    "POST g/<token>/door/news/": EVERYONE,
    "POST g/<token>/door/cancel/": ONWARD,
    "POST g/<token>/play/": ONWARD,
    # These come last, since they take the visitor out of the group and sign them out.
    "POST g/<token>/leave/": ONWARD,
    "POST g/<token>/forget/": ONWARD,
}


def values(owner, dictionary):
    """Makes the owner's group, of a word that nobody else may see. Returns the parts of URLs."""
    group = members.make_group(
        player_id=owner.pk,
        name="Owls",
        nickname="Owl",
        kind="word-code",
        level="standard",
        dictionary=dictionary,
        words=[RoundWord("xyzzy", "", "xyzzy")],
    )
    ids = {"group_id": group.pk, "member_id": group.members.get().pk}
    saved.keep(player_id=owner.pk, name="Odd", language="en", entries=[("xyzzy", "")])
    ids["list_id"] = owner.lists.get().pk
    return {"token": group.token, "number": 1, "position": 1, **ids}


def admit(user, *, as_host):
    player, _ = Player.objects.get_or_create(user=user)
    member = members.join(
        player_id=player.pk, group_id=Group.objects.get(name="Owls").pk, nickname="Guest"
    )
    if as_host:
        members.make_host(member)
