from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach.mode import CoachedMode
from games.dictionaries.editions import Lexicon
from games.engine.rules import WORD_LENGTH
from games.groups import group_games, transfers
from games.models import Game
from games.models.groups import Attempt
from games.play.modes import Link
from games.play.words import require_letters
from games.refusals import BadWord


class GroupMode(CoachedMode):
    no_hints = gettext_lazy("A group’s words have no hints.")
    result_template = "groups/ending.html"
    next_template = "groups/next.html"

    def require_word(self, word: str, game: Game, lexicon: Lexicon) -> None:
        require_letters(word, lexicon.alphabet, game.length)

    def require_row(self, word: str, game: Game, lexicon: Lexicon) -> None:
        """A five-letter guess is in the dictionary or in its round's list.

        A word that passed this and was then refused would be known to be in the list, at no cost.
        The refusal is no UnknownWord: editors see those, and a near miss gives a word away.
        """
        if game.length != WORD_LENGTH or word in lexicon.accepted or word == game.secret:
            return
        listed = Attempt.objects.filter(game=game).values_list("round__words", flat=True).first()
        if not any(secret == word for secret, *_rest in listed or ()):
            shown = lexicon.alphabet.show(word)
            raise BadWord(_("%(word)s is not in the dictionary.") % {"word": shown})

    def after_move(self, game: Game) -> None:
        group_games.note_move(game)

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        transfers.adopt_places(guest_id=guest_id, player_id=player_id)

    def back(self, game_id: UUID) -> Link:
        return Link(reverse("group-of-game", args=[game_id]), _("Back to the group"))
