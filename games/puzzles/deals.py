"""Dealing puzzles to a player, and ruling on the words that they offer."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.rules import WORD_CODE
from games.models import Deal, Game, Grade, Guess, Purpose, Puzzle, Run, Source, Status
from games.play import modes
from games.play.guesses import guess
from games.play.locks import finish, lock_game, lock_player, save
from games.play.words import require_letters
from games.puzzles import supply

KEPT_AFTER_AN_EDIT = timedelta(days=60)
"""A device may still be offline with the puzzles of an earlier edition."""


class OutOfStock(Exception):
    """The player has seen every puzzle of this sort. The pool must make one."""

    def __init__(self, lexicon: Lexicon, rating: float, kind: str | None) -> None:
        self.lexicon, self.rating, self.kind = lexicon, rating, kind


def draw_near(lexicon: Lexicon, player_id: int, rating: float, kind: str | None = None) -> Puzzle:
    puzzle = supply.near(lexicon, player_id, rating, reasoning=kind)
    if puzzle is None:
        raise OutOfStock(lexicon, rating, kind)
    return puzzle


def staked_copy(player_id: int, puzzle: Puzzle) -> Deal | None:
    """It must end before a second game of these rows begins, or giving that up would tell all."""
    return Deal.objects.of(player_id).at_stake().filter(puzzle__words=puzzle.words).first()


def begin(player_id: int, puzzle: Puzzle, source: Source, run: Run | None = None) -> Game:
    """For a locked player."""
    fields = {"source": source, "run": run, "stage": run.stage if run else None}
    return _deal(player_id, [puzzle], is_opened=True, **fields)[0].game


@transaction.atomic
def next_puzzle(*, player_id: int, lexicon: Lexicon, grade: Grade) -> Game | None:
    """One that the player has not seen, if one has been made."""
    lock_player(player_id)
    ready = _unopened(player_id, lexicon).filter(puzzle__grade=grade)[:1]
    found = list(ready) or _deal(player_id, _drawn(player_id, lexicon, {grade: 1}))
    return _open(found[0]) if found else None


@transaction.atomic
def take_puzzle(*, player_id: int, puzzle: Puzzle) -> Game:
    """The player's game of this puzzle, started if need be."""
    lock_player(player_id)
    if staked := staked_copy(player_id, puzzle):
        return staked.game
    deals = Deal.objects.of(player_id).filter(puzzle=puzzle)  # Signing in can bring a second.
    theirs = sorted(deals, key=lambda deal: (not deal.is_opened, deal.game.precedence))
    return _open((theirs or _deal(player_id, [puzzle]))[0])


@transaction.atomic
def keep_puzzles(
    *, player_id: int, lexicon: Lexicon, wanted: Mapping[Grade, int], pay: Callable[[int], None]
) -> list[Deal]:
    """So many unopened puzzles of each grade, as far as they have been made.

    `pay` is told how many are new, and may refuse.
    """
    lock_player(player_id)
    outdated = Game.objects.filter(player=player_id, deal__is_opened=False)
    before = timezone.now() - KEPT_AFTER_AN_EDIT
    outdated.filter(started_at__lt=before).exclude(edition=lexicon.digest).delete()
    owed, kept = Counter(wanted), []
    for deal in _unopened(player_id, lexicon):
        if owed[grade := Grade(deal.puzzle.grade)]:
            owed[grade] -= 1
            kept.append(deal)
    new = _deal(player_id, _drawn(player_id, lexicon, +owed))
    if new:
        pay(len(new))  # Last, since it locks a row that the whole address shares.
    return kept + new


@transaction.atomic
def settle_puzzle(*, player_id: int, game_id: UUID, words: Sequence[str], gave_up: bool) -> Game:
    """Take what was played without a connection, where no dictionary could refuse a word."""
    game = lock_game(player_id, game_id)
    if game.purpose != Purpose.PUZZLE or game.deal.has_stakes:  # No device keeps those.
        raise Http404
    was_over = game.is_over
    _open(game.deal)
    for word in dict.fromkeys(words):
        require_letters(word, editions.load(game.edition_id).alphabet)
        if game.is_over:
            break
        if word == game.secret:
            number = len(game.moves) + 1
            game, _ = guess(player_id=player_id, game_id=game_id, number=number, text=word)
        else:
            spend_try(game, word)
    if gave_up and not game.is_over:
        finish(game, Status.GIVEN_UP)
    if not was_over:
        Deal.objects.filter(pk=game_id).update(seconds=None)  # Only the device saw it end.
        game.deal.seconds = None
    return game


def spend_try(game: Game, wrong_word: str) -> None:
    """Of a locked game. The same word again costs nothing."""
    deal = game.deal
    if wrong_word in deal.wrong_words:
        return
    deal.wrong_words.append(wrong_word)
    deal.is_opened = True
    deal.save(update_fields=["wrong_words", "is_opened"])
    if deal.tries_left:
        save(game)
    else:
        finish(game, Status.LOST)
        modes.of(game).after_move(game)


def note_time(game: Game) -> None:
    """Of a game that has just ended."""
    deal = game.deal
    if deal.is_opened:
        deal.seconds = max(0, round((game.played_at - game.started_at).total_seconds()))
        deal.save(update_fields=["seconds"])


def _unopened(player_id: int, lexicon: Lexicon) -> QuerySet[Deal]:
    theirs = Deal.objects.of(player_id)
    # Signing in can bring a second copy of a puzzle that the account has played.
    seen = theirs.filter(is_opened=True).values("puzzle")
    unopened = theirs.filter(game__status=Status.PLAYING).exclude(puzzle__in=seen)
    return unopened.filter(game__edition=lexicon.digest).order_by("game__started_at", "pk")


def _drawn(player_id: int, lexicon: Lexicon, wanted: Mapping[Grade, int]) -> list[Puzzle]:
    return [
        puzzle
        for grade, count in wanted.items()
        for puzzle in supply.of_grade(lexicon, player_id, grade).order_by("?")[:count]
    ]


def _deal(player_id: int, puzzles: Sequence[Puzzle], **fields: object) -> list[Deal]:
    deals = [Deal(game=_game_of(puzzle, player_id), puzzle=puzzle, **fields) for puzzle in puzzles]
    Game.objects.bulk_create(deal.game for deal in deals)
    Guess.objects.bulk_create(
        Guess(game=deal.game, number=number, word=row.word)
        for deal in deals
        for number, row in enumerate(deal.puzzle.rows, 1)
    )
    return Deal.objects.bulk_create(deals)


def _game_of(puzzle: Puzzle, player_id: int) -> Game:
    return Game(
        player_id=player_id,
        kind=WORD_CODE.slug,
        purpose=Purpose.PUZZLE,
        edition_id=puzzle.edition_id,
        secret=puzzle.secret,
        guesses_used=len(puzzle.rows),
    )


def _open(deal: Deal) -> Game:
    if not deal.is_opened:
        now = timezone.now()
        Game.objects.filter(pk=deal.pk).update(started_at=now, played_at=now)
        deal.is_opened = True
        deal.save(update_fields=["is_opened"])
    return deal.game
