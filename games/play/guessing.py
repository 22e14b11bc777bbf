"""Playing a word."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import WORD_LENGTH
from games.models import Assistant, Game, Level, NotedGuess, Purpose, Status, sql
from games.play.group_games import count_result, require_listed
from games.play.locking import lock_game, require_under_way
from games.play.missing import miss
from games.play.noting import dark_notes, write_notes
from games.refusals import BadWord, Conflict, UnknownWord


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
    if game.length == WORD_LENGTH and game.purpose != Purpose.GROUP:
        require_accepted(word, lexicon)
    else:  # A dictionary has no words of other lengths, and a group has a list too.
        require_letters(word, lexicon.alphabet, game.length)
    _require_playable(word, game, lexicon.alphabet)
    if game.purpose == Purpose.GROUP:
        require_listed(word, game, lexicon)
    if game.purpose == Purpose.PUZZLE and word != game.secret:
        return game, miss(game, word)

    game.guesses_used, game.played_at = number, timezone.now()
    if word == game.secret:
        game.status = Status.WON
    elif number == game.rules.max_guesses:
        game.status = Status.LOST
    stored = sql.add_guess(game.pk, number=number, word=word, status=game.status, at=game.played_at)
    game.moves.append(NotedGuess(stored, word))
    if Assistant.DARKEN in game.assistants:
        write_notes(game, dark_notes(game, from_row=number))
    count_result(game)
    return game, True


def require_letters(word: str, alphabet: Alphabet = A_TO_Z, length: int = WORD_LENGTH) -> None:
    if word and not alphabet.has(word):
        first, last = map(alphabet.upper, (alphabet.letters[0], alphabet.letters[-1]))
        message = _("Use only the letters %(first)s to %(last)s.")
        raise BadWord(message % {"first": first, "last": last})
    if len(word) != length:
        raise BadWord(wrong_length(length))


def wrong_length(length: int) -> str:
    if length == WORD_LENGTH:
        return _("A word has five letters.")
    message = ngettext(
        "This word has %(length)d letter.", "This word has %(length)d letters.", length
    )
    return message % {"length": length}


def require_accepted(word: str, lexicon: Lexicon) -> None:
    require_letters(word, lexicon.alphabet)
    if word not in lexicon.accepted:
        message = _("%(word)s is not in the dictionary.") % {"word": lexicon.alphabet.show(word)}
        raise UnknownWord(message, language=lexicon.language, word=word)


def _require_playable(word: str, game: Game, alphabet: Alphabet) -> None:
    if any(move.word == word for move in game.moves):
        raise BadWord(_("You have already played %(word)s.") % {"word": alphabet.show(word)})
    if game.level == Level.HARD and (misfits := game.rules.misfits(word, game.rows)):
        row = misfits[0]
        tried, played = map(alphabet.show, (word, game.moves[row - 1].word))
        message = _("Hard level: %(word)s does not fit row %(row)d, %(guess)s.")
        raise BadWord(message % {"word": tried, "row": row, "guess": played})
