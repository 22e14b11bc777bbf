"""Starting a game, and giving one up."""

from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.models import Edition, Game, Level, Purpose, Status
from games.play import modes
from games.play.locks import finish, lock_game, lock_player, require_under_way
from games.refusals import Unavailable

RECENT_SECRETS = 200
_FEWEST_TO_DRAW_FROM = 4


class WouldGiveUp(Exception):
    """Starting anew would end this saved game, and the player has not agreed to that."""

    def __init__(self, saved: Game) -> None:
        self.saved = saved


def start(
    *,
    player_id: int,
    kind: str,
    lexicon: Lexicon,
    level: str = Level.STANDARD,
    giving_up: UUID | None = None,
) -> Game:
    try:
        return _start(player_id, kind, lexicon, level, giving_up)
    except IntegrityError:
        if Edition.objects.filter(pk=lexicon.digest).exists():
            raise
    # The edition was replaced and pruned while this request stalled.
    return _start(player_id, kind, editions.current(lexicon.language), level, giving_up)


@transaction.atomic
def _start(player_id: int, kind: str, lexicon: Lexicon, level: str, giving_up: UUID | None) -> Game:
    lock_player(player_id)
    own = Game.objects.filter(player_id=player_id, kind=kind, purpose=Purpose.GAME)
    if saved := own.unfinished().select_for_update().first():
        if saved.pk == giving_up:
            finish(saved, Status.GIVEN_UP)
        elif saved.guesses_used or saved.assisted:
            raise WouldGiveUp(saved)
        elif (saved.edition_id, saved.level) == (lexicon.digest, level):
            return saved  # Untouched, so as good as new; and a double click starts one game.
        else:
            saved.delete()
    secret = _draw_secret(player_id, answers_at(level, lexicon), lexicon)
    return Game.objects.create(
        player_id=player_id, kind=kind, level=level, edition_id=lexicon.digest, secret=secret
    )


def answers_at(level: str, lexicon: Lexicon) -> tuple[str, ...]:
    return lexicon.easy_secrets if level == Level.EASY else lexicon.answers


def _draw_secret(player_id: int, answers: tuple[str, ...], lexicon: Lexicon) -> str:
    if not answers:
        raise Unavailable(_("This dictionary has no secret words for that level."))
    latest = Game.objects.filter(player_id=player_id).order_by("-started_at")
    # Avoiding too much of a small dictionary would let the player work out what is left.
    window = min(RECENT_SECRETS, len(answers) // 2, max(0, len(answers) - _FEWEST_TO_DRAW_FROM))
    avoided = set(latest.values_list("secret", flat=True)[:window])
    return lexicon.draw([word for word in answers if word not in avoided])


@transaction.atomic
def give_up(*, player_id: int, game_id: UUID) -> Game:
    game = lock_game(player_id, game_id)
    if game.status != Status.GIVEN_UP:
        require_under_way(game)
        finish(game, Status.GIVEN_UP)
        modes.of(game).after_move(game)
    return game
