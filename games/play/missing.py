"""A wrong word in a puzzle. It takes no row, because its counts would be another clue."""

from games.models import Game, Status
from games.play.locking import finish, save


def miss(game: Game, word: str) -> bool:
    """Of a locked game. Says whether it cost a try: the same word again does not."""
    deal = game.deal
    if word in deal.wrong_words:
        return False
    deal.wrong_words.append(word)
    deal.is_opened = True
    deal.save(update_fields=["wrong_words", "is_opened"])
    if deal.tries_left:
        save(game)
    else:
        finish(game, Status.LOST)
    return True
