"""Playing a word."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.engine.alphabets import Alphabet
from games.engine.rules import letters_of
from games.models import Assistant, Game, Level, NotedGuess, Status, sql
from games.play import modes
from games.play.locks import lock_game, require_under_way
from games.play.notes import dark_notes, write_notes
from games.refusals import BadWord, Conflict, WrongWord


def guess(*, player_id: int, game_id: UUID, number: int, text: str) -> tuple[Game, bool]:
    """Play `text` in row `number`. Also says whether it was new: a repeat changes nothing."""
    with transaction.atomic():
        try:
            return _play(player_id, game_id, number, text)
        except WrongWord as refusal:
            paid_for = refusal  # Raised once its cost is committed.
    raise paid_for


def _play(player_id: int, game_id: UUID, number: int, text: str) -> tuple[Game, bool]:
    game = lock_game(player_id, game_id)
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(text)
    if game.phrase:  # Nobody need type its marks, but without a script they can.
        word = letters_of(word.replace("’", "'"))
    if 1 <= number <= len(game.moves) and game.moves[number - 1].word == word:
        return game, False
    require_next_row(game, number)
    mode = modes.of(game)
    mode.require_word(word, game, lexicon)
    _require_playable(word, game, lexicon.alphabet)
    mode.require_row(word, game, lexicon)
    add_row(game, word)
    return game, True


def require_next_row(game: Game, number: int) -> None:
    require_under_way(game)
    if number != len(game.moves) + 1:
        raise Conflict(_("This game has moved on elsewhere. The board is now up to date."))


def add_row(game: Game, word: str) -> None:
    """The game must be locked, and the word checked."""
    number = len(game.moves) + 1
    game.guesses_used, game.played_at = number, timezone.now()
    if word == game.secret:
        game.status = Status.WON
    elif number == game.rules.max_guesses:
        game.status = Status.LOST
    stored = sql.add_guess(game.pk, number=number, word=word, status=game.status, at=game.played_at)
    game.moves.append(NotedGuess(stored, word))
    if Assistant.DARKEN in game.assistants:
        write_notes(game, dark_notes(game, from_row=number))
    modes.of(game).after_move(game)


def _require_playable(word: str, game: Game, alphabet: Alphabet) -> None:
    if any(move.word == word for move in game.moves):
        raise BadWord(_("You have already played %(word)s.") % {"word": alphabet.show(word)})
    if game.level == Level.HARD and (misfits := game.rules.misfits(word, game.rows)):
        row = misfits[0]
        tried, played = map(alphabet.show, (word, game.moves[row - 1].word))
        message = _("Hard level: %(word)s does not fit row %(row)d, %(guess)s.")
        raise BadWord(message % {"word": tried, "row": row, "guess": played})
