from django.utils.translation import gettext_lazy

from games import news
from games.challenges.results import topic
from games.coach.mode import CoachedMode
from games.models import Challenge, Game


class ChallengeMode(CoachedMode):
    no_hints = gettext_lazy("Challenges have no hints.")
    next_template = "challenges/next.html"

    def after_move(self, game: Game) -> None:
        if game.challenge_id:
            news.announce(topic(game.challenge_id))

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        both = Game.objects.filter(player_id__in=(guest_id, player_id), challenge__isnull=False)
        entered = set()
        for game in sorted(both, key=lambda game: game.precedence):
            if game.challenge_id in entered:  # The other stands; this one stays in the history.
                Game.objects.filter(pk=game.pk).update(challenge=None)
            entered.add(game.challenge_id)
        Challenge.objects.filter(maker_id=guest_id).update(maker_id=player_id)
