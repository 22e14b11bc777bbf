"""The only code that changes a game. Each function is one transaction that locks what it changes.

A game that is not the given player's raises Http404, exactly as one that does not exist.
"""

import secrets
from collections.abc import Collection, Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.folding import is_letters
from games.engine.rules import WORD_LENGTH, Counts
from games.models import (
    Assistant,
    Challenge,
    Colour,
    Game,
    Guess,
    Level,
    Move,
    Note,
    Player,
    Status,
)
from games.refusals import BadWord, Conflict, Refusal, Unavailable, UnknownWord

RECENT_SECRETS = 200
NO_HITS = Counts(green=0, yellow=0, grey=WORD_LENGTH)

Notes = Mapping[tuple[int, int], str]
"""Colours by row number (from 1) and position (from 0). "" takes a note away."""


class WouldGiveUp(Exception):
    """Starting anew would end this saved game, and the player has not agreed to that."""

    def __init__(self, saved: Game) -> None:
        self.saved = saved


@transaction.atomic
def start(
    *,
    player_id: int,
    kind: str,
    lexicon: Lexicon,
    level: str = Level.STANDARD,
    giving_up: UUID | None = None,
) -> Game:
    _lock_players(player_id)
    own = Game.objects.filter(player_id=player_id, kind=kind, is_challenge=False)
    if saved := own.unfinished().select_for_update().first():
        if saved.pk == giving_up:
            _finish(saved, Status.GIVEN_UP)
        elif saved.guesses_used or saved.assisted:
            raise WouldGiveUp(saved)
        elif (saved.edition_id, saved.level) == (lexicon.digest, level):
            return saved  # Untouched, so as good as new; and a double click starts one game.
        else:
            saved.delete()
    secret = _draw_secret(player_id, answers_at(level, lexicon))
    return Game.objects.create(
        player_id=player_id, kind=kind, level=level, edition_id=lexicon.digest, secret=secret
    )


def answers_at(level: str, lexicon: Lexicon) -> tuple[str, ...]:
    return lexicon.easy_answers if level == Level.EASY else lexicon.answers


def _draw_secret(player_id: int, answers: tuple[str, ...]) -> str:
    if not answers:
        raise Unavailable(_("This dictionary has no secret words for that level."))
    latest = Game.objects.filter(player_id=player_id).order_by("-started_at")
    # Avoiding more than half of a small dictionary would let the player work out what is left.
    avoided = set(latest.values_list("secret", flat=True)[: min(RECENT_SECRETS, len(answers) // 2)])
    return secrets.choice([word for word in answers if word not in avoided])


@transaction.atomic
def guess(*, player_id: int, game_id: UUID, number: int, text: str) -> Game:
    """Play `text` in row `number`. Repeating a stored guess succeeds and changes nothing."""
    game = _lock_game(player_id, game_id)
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(text)
    if 1 <= number <= len(game.moves) and game.moves[number - 1].word == word:
        return game
    _require_under_way(game)
    if number != len(game.moves) + 1:
        raise Conflict(_("This game has moved on elsewhere. The board is now up to date."))
    require_accepted(word, lexicon)
    _require_playable(word, game)

    game.moves.append(Move(Guess.objects.create(game=game, number=number, word=word).pk, word))
    if Assistant.DARKEN in game.assistants:
        _write_notes(game, _dark_notes(game, from_row=number))
    game.guesses_used = number
    if word == game.secret:
        game.status = Status.WON
    elif number == game.rules.max_guesses:
        game.status = Status.LOST
    _save(game, "guesses_used", "status")
    return game


def require_five_letters(word: str) -> None:
    if word and not is_letters(word):
        raise BadWord(_("Use only the letters A to Z."))
    if len(word) != WORD_LENGTH:
        raise BadWord(_("A word has five letters."))


def require_accepted(word: str, lexicon: Lexicon) -> None:
    require_five_letters(word)
    if word not in lexicon.accepted:
        message = _("%(word)s is not in the dictionary.") % {"word": word.upper()}
        raise UnknownWord(message, language=lexicon.language, word=word)


def _require_playable(word: str, game: Game) -> None:
    if any(move.word == word for move in game.moves):
        raise BadWord(_("You have already played %(word)s.") % {"word": word.upper()})
    if game.level == Level.HARD and (misfits := game.rules.misfits(word, game.rows)):
        row = misfits[0]
        names = {"word": word.upper(), "row": row, "guess": game.moves[row - 1].word.upper()}
        raise BadWord(_("Hard level: %(word)s does not fit row %(row)d, %(guess)s.") % names)


@transaction.atomic
def note(*, player_id: int, game_id: UUID, notes: Notes) -> Game:
    game = _lock_game(player_id, game_id)
    _require_notebook(game)
    for number, _position in notes:
        if not 1 <= number <= len(game.moves):
            raise Refusal(_("Row %(row)d has not been played.") % {"row": number})
    _write_notes(game, notes)
    _save(game)
    return game


def _write_notes(game: Game, notes: Notes) -> None:
    coloured, cleared = [], Q()
    for (number, position), colour in notes.items():
        move = game.moves[number - 1]
        move.notes[position] = colour
        if colour:
            coloured.append(Note(guess_id=move.guess_id, position=position, colour=colour))
        else:
            cleared |= Q(guess_id=move.guess_id, position=position)
    Note.objects.bulk_create(
        coloured,
        update_conflicts=True,
        unique_fields=["guess", "position"],
        update_fields=["colour"],
    )
    if cleared:
        Note.objects.filter(cleared).delete()


def _dark_notes(game: Game, *, from_row: int) -> Notes:
    return {
        (number, position): Colour.GREY
        for number, row in enumerate(game.rows, 1)
        if number >= from_row and row.clue == NO_HITS
        for position in range(WORD_LENGTH)
    }


@transaction.atomic
def set_assistants(*, player_id: int, game_id: UUID, assistants: Collection[str]) -> Game:
    game = _lock_game(player_id, game_id)
    _require_notebook(game)
    if Assistant.DARKEN in assistants and Assistant.DARKEN not in game.assistants:
        _write_notes(game, _dark_notes(game, from_row=1))
    game.assistants = sorted(assistants)
    game.assisted = game.assisted or bool(assistants)
    _save(game, "assistants", "assisted")
    return game


@transaction.atomic
def take_hint(*, player_id: int, game_id: UUID, telling: Collection[str] = ()) -> Game:
    """Mark the game assisted, for good, and remember the facts that the hint is telling."""
    game = _lock_game(player_id, game_id)
    _require_under_way(game)
    if game.is_challenge:
        raise Refusal(_("Challenges have no hints."))
    game.assisted = True
    game.hinted = sorted({*game.hinted, *telling})
    _save(game, "assisted", "hinted")
    return game


@transaction.atomic
def give_up(*, player_id: int, game_id: UUID) -> Game:
    game = _lock_game(player_id, game_id)
    if game.status != Status.GIVEN_UP:
        _require_under_way(game)
        _finish(game, Status.GIVEN_UP)
    return game


@transaction.atomic
def adopt(*, guest_id: int, player_id: int) -> None:
    """Move all that a guest has to an account's player. A second call finds no guest."""
    players = _lock_players(guest_id, player_id)
    if guest_id not in players or players[guest_id].user_id is not None:
        return
    entries = Game.objects.filter(player_id__in=players, challenge__isnull=False)
    entered = set()
    for pk, challenge_id in entries.order_by("started_at").values_list("pk", "challenge_id"):
        if challenge_id in entered:  # The earlier game stands; this one stays in the history.
            Game.objects.filter(pk=pk).update(challenge=None)
        entered.add(challenge_id)
    Game.objects.filter(player_id=guest_id).update(player_id=player_id)
    Challenge.objects.filter(maker_id=guest_id).update(maker_id=player_id)
    players[guest_id].delete()


def _lock_players(*ids: int) -> dict[int, Player]:
    locked = Player.objects.select_for_update().filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def _lock_game(player_id: int, game_id: UUID) -> Game:
    return get_object_or_404(Game.objects.select_for_update(), pk=game_id, player_id=player_id)


def _require_under_way(game: Game) -> None:
    if game.is_over:
        raise Conflict(_("This game is over."))


def _require_notebook(game: Game) -> None:
    if game.rules.shows_colours:
        raise Refusal(_("Only Word Code has notes and assistants."))
    _require_under_way(game)


def _finish(game: Game, status: Status) -> None:
    game.status = status
    _save(game, "status")


def _save(game: Game, *fields: str) -> None:
    game.played_at = timezone.now()
    game.save(update_fields=["played_at", *fields])
