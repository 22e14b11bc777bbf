"""Playing a word."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.folding import is_letters
from games.engine.rules import WORD_LENGTH
from games.models import Assistant, Game, Level, Move, Status, sql
from games.play.locking import lock_game, require_under_way, save
from games.play.noting import dark_notes, write_notes
from games.refusals import BadWord, Conflict, UnknownWord

_INSERT = "INSERT INTO games_guess (game_id, number, word) VALUES (%s, %s, %s) RETURNING id"


@transaction.atomic
def guess(*, player_id: int, game_id: UUID, number: int, text: str) -> tuple[Game, bool]:
    """Play `text` in row `number`. Also says whether it was new: a repeat changes nothing."""
    game = lock_game(player_id, game_id)
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(text)
    if 1 <= number <= len(game.moves) and game.moves[number - 1].word == word:
        return game, False
    require_under_way(game)
    if number != len(game.moves) + 1:
        raise Conflict(_("This game has moved on elsewhere. The board is now up to date."))
    require_accepted(word, lexicon)
    _require_playable(word, game)

    [(guess_id,)] = sql.fetch(_INSERT, [game.pk.hex, number, word])
    game.moves.append(Move(guess_id, word))
    if Assistant.DARKEN in game.assistants:
        write_notes(game, dark_notes(game, from_row=number))
    game.guesses_used = number
    if word == game.secret:
        game.status = Status.WON
    elif number == game.rules.max_guesses:
        game.status = Status.LOST
    save(game, "guesses_used", "status")
    return game, True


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
