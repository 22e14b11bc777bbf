"""What a player sends to friends after a game."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games.engine.rules import GREEN, GREY, YELLOW, Clue, Counts
from games.models import Game, Level, Status

SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬜"}
COLOUR_BLIND_SQUARES = {GREEN: "🟦", YELLOW: "🟧", GREY: "⬜"}


class Share(NamedTuple):
    text: str
    colour_blind_text: str  # The script chooses, as the palette can change on the page.
    token: str
    is_made: bool  # Whether the link works already.


def of(game: Game, stored_token: str | None) -> Share:
    texts = text(game, colour_blind=False), text(game, colour_blind=True)
    return Share(*texts, stored_token or token(game), bool(stored_token))


def text(game: Game, *, colour_blind: bool) -> str:
    """A finished game's score and clues, without a letter of any guess."""
    squares = COLOUR_BLIND_SQUARES if colour_blind else SQUARES
    score = game.guesses_used if game.status == Status.WON else "X"
    title = f"{game.get_kind_display()} {score}/{game.rules.max_guesses}"
    if game.level != Level.STANDARD:
        title += f" · {game.get_level_display()}"
    if game.assisted:
        title += " 💡"
    return "\n".join([title, *(_draw(row.clue, squares) for row in game.rows)])


def _draw(clue: Clue, squares: dict[str, str]) -> str:
    if isinstance(clue, Counts):  # Sorted by colour, so the shape tells no place.
        return "".join(square * n for square, n in zip(squares.values(), clue, strict=True))
    return "".join(squares[colour] for colour in clue)


def token(game: Game) -> str:
    """Of the link that sharing the game makes.

    It is known beforehand, because a browser shares only straight after a tap, and will not wait
    for the server.
    """
    return salted_hmac("games.play.share", str(game.pk), algorithm="sha256").hexdigest()[:20]
