"""The help that stands above a list's board. It is all that a pupil is told of an unsolved word."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games.dictionaries import editions
from games.engine.alphabets import Alphabet
from games.engine.rules import BLANK, GREEN
from games.groups.vocabulary import masking
from games.models import Game
from games.models.groups import Attempt, Help


class Clues(NamedTuple):
    meaning: str
    lengths: list[int]  # Of the parts of a phrase.
    first_letter: str
    given: str  # A letter or a blank for each tile.
    offers_reveal: bool
    can_reveal: bool


def of(game: Game, attempt: Attempt) -> Clues:
    round, alphabet = attempt.round, editions.load(game.edition_id).alphabet
    word, given = round.word(attempt.position), _given_places(game, round.helps)
    parts = word.marked.replace("'", "").replace("-", " ").split()
    return Clues(
        meaning=masking.mask(word, alphabet) if Help.MEANING in round.helps else "",
        lengths=[len(part) for part in parts],
        first_letter=alphabet.upper(game.secret[0]) if Help.FIRST_LETTER in round.helps else "",
        given="".join(letter if at in given else BLANK for at, letter in enumerate(game.secret)),
        offers_reveal=Help.REVEAL in round.helps,
        can_reveal=place_to_reveal(game, round.helps) is not None,
    )


def _given_places(game: Game, helps: list[str]) -> set[int]:
    revealed = (move.word for move in game.moves if BLANK in move.word)
    places = {at for word in revealed for at, letter in enumerate(word) if letter != BLANK}
    return places | {0} if Help.FIRST_LETTER in helps else places


def place_to_reveal(game: Game, helps: list[str]) -> int | None:
    """The first that the pupil has not been shown. The last guess is kept for the word."""
    if Help.REVEAL not in helps or len(game.moves) + 1 >= game.rules.max_guesses:
        return None
    known = _given_places(game, helps)
    if game.rules.shows_colours:  # In Word Code, skipping a green letter would tell it.
        known |= {at for row in game.rows for at, colour in enumerate(row.clue) if colour == GREEN}
    return min(set(range(game.length)) - known, default=None)


def bank(attempt: Attempt, alphabet: Alphabet) -> list[str]:
    """Shuffled once for each pupil. Sorted, it would be the order of play of a sorted list."""
    round = attempt.round
    if Help.BANK not in round.helps:
        return []

    def lot(secret: str) -> bytes:
        text = f"{round.pk} {attempt.member_id} {secret}"
        return salted_hmac(__name__, text, algorithm="sha256").digest()

    words = sorted(map(round.word, range(1, round.size + 1)), key=lambda word: lot(word.secret))
    return [alphabet.show(word.secret, word.spelling) for word in words]
