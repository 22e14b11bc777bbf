from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach.mode import CoachedMode
from games.dictionaries.editions import Lexicon
from games.groups import boards, group_games, transfers
from games.groups.lists import saved
from games.groups.room import board_news
from games.models import Game
from games.models.groups import Attempt
from games.play.modes import Link
from games.play.words import require_letters
from games.refusals import BadWord, WrongWord


class GroupMode(CoachedMode):
    no_hints = gettext_lazy("A group’s words have no hints.")
    page_template = "groups/board.html"
    parts_template = "groups/board_parts.html"
    result_template = "groups/ending.html"
    next_template = "groups/next.html"

    def require_word(self, word: str, game: Game, lexicon: Lexicon) -> None:
        require_letters(word, lexicon.alphabet, game.length)

    def require_row(self, word: str, game: Game, lexicon: Lexicon) -> None:
        """A five-letter guess is in the dictionary or in its round's list.

        A word that passed this and was then refused would be known to be in the list, at no cost.
        The refusal is no UnknownWord: editors see those, and a near miss gives a word away.
        """
        attempt = group_games.attempt_of(game)
        if attempt and group_games.end_if_overdue(game, attempt):
            raise WrongWord(_("Time is up."), ends_game=True)
        if not self.uses_dictionary(game) or word in lexicon.accepted or word == game.secret:
            return
        if not (attempt and any(secret == word for secret, *_rest in attempt.round.words)):
            shown = lexicon.alphabet.show(word)
            raise BadWord(_("%(word)s is not in the dictionary.") % {"word": shown})

    def after_move(self, game: Game) -> None:
        group_games.note_move(game)

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        transfers.adopt_places(guest_id=guest_id, player_id=player_id)
        saved.adopt(guest_id=guest_id, player_id=player_id)

    def row_parts(self, game: Game) -> dict[str, Any]:
        """A player who has left the group plays on alone."""
        attempt = group_games.attempt_of(game)
        return self.row_parts_of(game, attempt) if attempt and attempt.member.is_present else {}

    def row_parts_of(self, game: Game, attempt: Attempt) -> dict[str, Any]:
        word = boards.ending(game, attempt) if game.is_over else None
        return {"place": boards.place(game, attempt), "word": word}

    def page_parts(self, game: Game) -> dict[str, Any]:
        attempt = group_games.attempt_of(game)
        return self.page_parts_of(game, attempt) if attempt else {}

    def page_parts_of(self, game: Game, attempt: Attempt) -> dict[str, Any]:
        return {"listener": board_news.listener(attempt.member, attempt.round)}

    def back(self, game_id: UUID) -> Link:
        return Link(reverse("group-of-game", args=[game_id]), _("Back to the group"))
