from contextlib import suppress
from functools import partial
from typing import Any

from games import pool
from games.coach import skill
from games.models import Game
from games.play.modes import Mode
from games.refusals import Refusal

MOST_JOBS_TO_WAIT_FOR = 8


class CoachedMode(Mode):
    """An ordinary game, and the base of any other that ends with the coach's appraisal."""

    def board_parts(self, game: Game) -> dict[str, Any]:
        """The last guess neither fails nor waits long for its marks. The review has them too."""
        if skill.can_score(game) and len(pool.QUICK.owners) < MOST_JOBS_TO_WAIT_FOR:
            with suppress(Refusal):
                return {"skill": pool.run(partial(skill.of, game), owner=game.player_id)}
        return {}
