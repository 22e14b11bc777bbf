"""Making a challenge, and taking one up."""

from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games import names, news
from games.challenges.results import topic
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.dictionaries.offensive_nicknames import require_polite
from games.models import Challenge, Game, Purpose
from games.play import modes, share
from games.play.locks import lock_game, lock_player
from games.play.words import require_accepted
from games.refusals import BadWord, Conflict


@transaction.atomic
def challenge_with_word(*, player_id: int, kind: str, lexicon: Lexicon, word: str) -> Challenge:
    require_challenge_word(word, lexicon)
    lock_player(player_id)
    return Challenge.objects.create(
        maker_id=player_id, kind=kind, edition_id=lexicon.digest, secret=word
    )


def require_challenge_word(word: str, lexicon: Lexicon) -> None:
    require_accepted(word, lexicon)
    if lexicon.may_offend(word):
        raise BadWord(_("That word may offend, so it cannot be a challenge."))


@transaction.atomic
def challenge_from_game(*, player_id: int, game_id: UUID, nickname: str = "") -> Challenge:
    """The finished game becomes the challenge's first result. A game has one challenge."""
    lock_player(player_id)
    game = lock_game(player_id, game_id)
    if not game.is_over:
        raise Conflict(_("Finish the game first."))
    if not modes.of(game).counts(game):  # The link would let a member try a group's word first.
        raise Conflict(_("Only an ordinary game can become a challenge."))
    if game.challenge:
        return game.challenge
    # It exists already if signing in gave this game's place in it to another.
    challenge, is_new = Challenge.objects.get_or_create(
        token=share.token(game),
        defaults={
            "maker_id": player_id,
            "kind": game.kind,
            "level": game.level,
            "edition_id": game.edition_id,
            "secret": game.secret,
        },
    )
    if is_new:
        game.challenge, game.nickname = challenge, game.nickname or nickname
        game.save(update_fields=["challenge", "nickname"])
    return challenge


@transaction.atomic
def take_up(*, player_id: int, challenge_id: int, nickname: str) -> Game:
    """The player's one game of this challenge, started if need be. No other game is touched."""
    lock_player(player_id)
    challenge = _lock_for_nickname(player_id, challenge_id, nickname)
    game, _created = Game.objects.get_or_create(
        player_id=player_id,
        challenge=challenge,
        defaults={
            "kind": challenge.kind,
            "level": challenge.level,
            "edition_id": challenge.edition_id,
            "secret": challenge.secret,
            "purpose": Purpose.CHALLENGE,
            "nickname": nickname,
        },
    )
    return game


@transaction.atomic
def rename(*, player_id: int, challenge_id: int, nickname: str) -> None:
    lock_player(player_id)
    _lock_for_nickname(player_id, challenge_id, nickname)
    Game.objects.filter(player_id=player_id, challenge_id=challenge_id).update(nickname=nickname)


def _lock_for_nickname(player_id: int, challenge_id: int, nickname: str) -> Challenge:
    """Refuses a new nickname that may offend or is like another's. Any number may have none.

    Also announces the change that is about to be made.
    """
    challenge = get_object_or_404(Challenge.objects.select_for_update(no_key=True), pk=challenge_id)
    if nickname:
        named = dict(challenge.games.exclude(nickname="").values_list("player", "nickname"))
        if named.pop(player_id, "") != nickname:
            require_polite(nickname, editions.load(challenge.edition_id))
            names.require_distinct(nickname, named.values())
    news.announce(topic(challenge_id))
    return challenge
