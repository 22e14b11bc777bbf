from typing import Any

from games.coach import skill
from games.models import Game
from games.play.modes import Mode


class CoachedMode(Mode):
    """An ordinary game, and the base of any other that ends with the coach's appraisal."""

    def board_parts(self, game: Game) -> dict[str, Any]:
        return {"skill": skill.of(game)}
