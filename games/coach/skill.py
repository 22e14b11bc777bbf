"""A finished game's marks, score and verdict. The board, the review and the statistics share it.

The last guess waits for it, so it must stay cheap and never ask the solver.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.coach import verdicts
from games.coach.assistance import drawn_from
from games.coach.claims import Sentence
from games.dictionaries import editions, memory
from games.engine import marks
from games.engine.hindsight import Hindsight
from games.engine.marks import Mark, Play
from games.engine.rules import Rules
from games.engine.skill import Judge
from games.models import Game, Level, Status
from games.play import modes


class MarkedRow(NamedTuple):
    number: int
    mark: Mark

    @property
    def label(self) -> str:
        return {
            Mark.BEST: pgettext("mark of a guess", "Best"),
            Mark.GOOD: pgettext("mark of a guess", "Good"),
            Mark.LOOSE: pgettext("mark of a guess", "Loose"),
            Mark.WASTED: pgettext("mark of a guess", "Wasted"),
            Mark.MISTAKE: pgettext("mark of a guess", "Mistake"),
        }[self.mark]


class Skill(NamedTuple):
    score: int
    verdict: Sentence
    marks: list[MarkedRow]
    """Of the rows that the player played."""

    @property
    def rule(self) -> str:
        said = _(
            "Your score is the average of your marks (best %(best)d, good %(good)d, loose "
            "%(loose)d, wasted %(wasted)d, mistake %(mistake)d), but at most %(cap)d if you made "
            "a mistake or did not find the word."
        )
        return said % (
            {mark.value: points for mark, points in marks.POINTS.items()} | {"cap": marks.CAP}
        )

    @property
    def meaning(self) -> str:
        bands = [
            (90, 100, _("%(low)d to %(high)d means close to the best play.")),
            (75, 89, _("%(low)d to %(high)d means sound play on the whole.")),
            (50, 74, _("%(low)d to %(high)d means uneven or unfinished play.")),
            (0, 49, _("%(low)d to %(high)d means that many guesses did little.")),
        ]
        low, high, said = next(band for band in bands if self.score >= band[0])
        return said % {"low": low, "high": high}


class MarkedGame:
    """For a finished game of five letters."""

    def __init__(self, game: Game) -> None:
        self._game, self._lexicon = game, editions.load(game.edition_id)
        easy, hard = game.level == Level.EASY, game.level == Level.HARD
        self.judge = _judge(game)
        self.hindsight = Hindsight(game.secret, game.rows, self._lexicon.alphabet, no_repeats=easy)
        self.plays = marks.plays(self.judge, game.secret, self.hindsight, hard=hard)
        self.own: list[Play] = self.plays[modes.of(game).given_rows(game) :]

    def skill(self) -> Skill | None:
        if not self.own:
            return None
        rows = [MarkedRow(play.number, play.guess.mark) for play in self.own]
        score = marks.score([row.mark for row in rows], won=self._game.status == Status.WON)
        return Skill(score, verdicts.of(self._game, self.own, self._lexicon), rows)


def of(game: Game) -> Skill | None:
    """None for a game under way, one with no guess, and one that the coach cannot follow."""
    return MarkedGame(game).skill() if can_score(game) else None


def can_score(game: Game) -> bool:
    return game.is_over and bool(game.moves) and modes.of(game).uses_dictionary(game)


def _judge(game: Game) -> Judge:
    usual = _usual_judge(game.edition_id, game.rules, drawn_from(game))
    if usual.alone(game.secret):
        return usual
    return _new_judge(game.edition_id, game.rules, (*usual.sets.words, game.secret))  # A challenge.


def _new_judge(digest: str, rules: Rules, answers: tuple[str, ...]) -> Judge:
    lexicon = editions.load(digest)
    return Judge(rules, answers, lexicon.everyday, lexicon.suggestible)


_usual_judge = memory.per_edition(Judge.footprint)(_new_judge)
