from games.coach.mode import CoachedMode
from games.learning import done
from games.models import Game, Practice


class PracticeMode(CoachedMode):
    next_template = "learn/next.html"

    def given_rows(self, game: Game) -> int:
        return Practice.objects.filter(game=game).values_list("given_rows", flat=True).first() or 0

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        done.adopt_lessons(guest_id=guest_id, player_id=player_id)
