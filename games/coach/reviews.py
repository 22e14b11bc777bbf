"""The review of a finished game, ready for its page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import (
    chart,
    claims,
    display,
    facts,
    figures,
    mistake_names,
    mistakes,
    noted,
    positions,
    probes,
    reasons,
    skill,
)
from games.coach.claims import NOTHING, Sentence, join
from games.coach.positions import GameSoFar
from games.coach.sentences import say
from games.engine import probing
from games.engine.deduction import Fact, FactKind, without_redundant
from games.engine.deduction.facts import joined
from games.engine.deduction.knowledge import Knowledge
from games.engine.hindsight import Hindsight, Moment
from games.engine.rules import Row
from games.engine.skill import Choice
from games.engine.topics import Topic
from games.engine.word_sets import WordSets
from games.models import Game
from games.play import board, modes

# What a new fact is worth, in choosing the row that taught the most.
_WORTH = {FactKind.AT: 6, FactKind.ELSEWHERE: 4, FactKind.PRESENT: 4, FactKind.TWICE: 4}


@dataclass(frozen=True)
class Turn:
    """One of the player's rows."""

    line: board.Line
    won: bool
    before: int
    left: display.Listing
    asked: Sentence
    proved: list[Sentence]
    worth: int
    mistake: str
    """Its kind, or ""."""
    blame: list[Sentence]
    lesson: Topic | None
    """The one for its mistake."""
    figures: figures.Figures | None
    is_given: bool = False
    """It was on the board when a practice game began."""

    @property
    def _counts(self) -> tuple[claims.AnswersLeft, claims.AnswersLeft]:
        row = self.line.number
        return claims.AnswersLeft(row - 1, self.before), claims.AnswersLeft(row, self.left.total)

    @property
    def headline(self) -> Sentence:
        if self.is_given:
            return say(_("From your earlier game"))
        if self.mistake:
            return Sentence(mistake_names.of(self.mistake))
        if self.won:
            return say(_("Found"))
        if self.proved:
            return self.proved[0]
        if self.left.total == self.before:
            return say(_("Nothing new."), *self._counts)
        is_one = self.left.total == 1
        said = _("It left only one answer.") if is_one else _("It narrowed the field.")
        return say(said, *self._counts)

    @property
    def narrowing(self) -> Sentence:
        before, after = self._counts
        if before.number == 1:
            return say(_("Only one answer was left."), before)
        if before.number == after.number:
            return say(_("It ruled out no answer."), before, after)
        said = _("It took the answers left from %(before)s to %(after)s.")
        return say(said, before=before, after=after)

    @property
    def odds(self) -> Sentence:
        """For the row that won."""
        before, _after = self._counts
        return say(_("The chance of a win was 1 in %(number)s."), before)


class WayStep(NamedTuple):
    facts: Sentence
    reason: Sentence


@dataclass(frozen=True)
class Way:
    """How to get to the word from the row after which it was the only answer left."""

    row: int
    opening: Sentence
    steps: list[WayStep]
    known: Sentence
    outlook: Sentence = NOTHING
    """What to do about the other answers that agree with `known`, if there are any."""
    rivals: Sequence[Sentence] = ()
    """Why each of those fails, if they are few."""
    conclusion: Sentence = NOTHING
    test: board.Line | None = None
    """A word that would have helped, if they are many."""
    test_asks: Sentence = NOTHING


@dataclass(frozen=True)
class Report:
    secret: board.Line
    skill: skill.Skill | None
    turns: list[Turn]
    way: Way | None
    notes: int
    wrong_notes: list[noted.NotedRow]
    solver_rows: list[figures.SolverRow]
    """Empty without the solver."""
    chart: chart.Chart
    last_open_row: int
    """Practice can go on from this row, and from those above it."""

    @property
    def own_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if not turn.is_given]

    @property
    def mistakes(self) -> int:
        return sum(bool(turn.mistake) for turn in self.turns)

    @property
    def turning_point(self) -> Turn | None:
        """The first mistake; or the row after which the word was there to find; or the best."""
        if first := next((turn for turn in self.turns if turn.mistake), None):
            return first
        if self.way and not self.turns[-1].won:
            return self.turns[self.way.row - 1]
        return max(self.own_turns, key=lambda t: (t.worth, t.before / t.left.total), default=None)


def of(game: Game, *, with_solver: bool = True) -> Report:
    if not game.is_over:
        raise ValueError("A review would give away the secret of a game under way.")
    played, secret = positions.of(game), game.secret
    sets, choices = skill.judge(game).sets, skill.choices(game)
    hindsight, given = _hindsight(played, secret, choices), modes.of(game).given_rows(game)
    view = figures.of(played, secret) if with_solver else figures.SolversView([], [])
    turns = [
        _turn(played, secret, number, sets, choice, hindsight, view)
        for number, choice in enumerate(choices, 1)
    ]
    turns[:given] = map(_as_given, turns[:given])
    start = len(sets.words)
    solver_left = [start, *(row.left for row in view.path)] if with_solver else []
    return Report(
        secret=display.found(secret, played.lexicon),
        skill=skill.from_choices(game, choices[given:]) if choices[given:] else None,
        turns=turns,
        way=_way(played, secret, turns, sets, hindsight),
        notes=len(played.notes),
        wrong_notes=noted.wrong_rows(played, secret),
        solver_rows=view.path,
        chart=chart.of([start, *(turn.left.total for turn in turns)], solver_left),
        last_open_row=game.last_open_row,
    )


def mistakes_in(game: Game, choices: Sequence[Choice]) -> list[tuple[str, Topic]]:
    """The kind and the lesson of each mistake, without the rest of a review."""
    played = positions.of(game)
    return [
        (mistake.kind, mistakes.lesson(mistake, played.rows[number].word, played.rows))
        for number, moment in enumerate(_hindsight(played, game.secret, choices).moments)
        if (mistake := moment.mistake)
    ]


def _hindsight(played: GameSoFar, secret: str, choices: Sequence[Choice]) -> Hindsight:
    # The winning row proves everything, and is left out.
    misses = [row for row in played.rows if row.word != secret]
    shares = [choice.share for choice in choices[: len(misses)]]
    return Hindsight(played.solver, misses, shares, replace(played.options(), extra=secret))


def _as_given(turn: Turn) -> Turn:
    """The review of the earlier game has judged it."""
    return replace(turn, is_given=True, mistake="", blame=[], lesson=None, figures=None)


def _turn(
    game: GameSoFar,
    secret: str,
    number: int,
    sets: WordSets,
    choice: Choice,
    hindsight: Hindsight,
    view: figures.SolversView,
) -> Turn:
    word, earlier = game.rows[number - 1].word, game.rows[: number - 1]
    moment = None if word == secret else hindsight.moments[number - 1]
    proved = _proved(moment, game.rows[:number]) if moment else ()
    narrowed = [moment.narrowed] if moment and moment.narrowed else []
    mistake = moment.mistake if moment else None
    size = choice.before.bit_count()
    asked = probes.asks(word, earlier, moment.before) if moment else NOTHING
    if moment and size > 2 and len(sets.split(game.rules, word, choice.before)) == size:
        told_apart = _("Each of the %(number)s words left would give it a different clue.")
        apart = say(told_apart, claims.TellsApart(word, size), alphabet=game.alphabet)
        asked = join([asked, apart])
    blame = []
    if moment and mistake:
        blame = list(mistakes.explain(mistake, word, earlier, moment.before, game.lexicon))
    line = display.true_line(game.rules, secret, word, game.lexicon)
    return Turn(
        line=replace(line, number=number),
        won=word == secret,
        before=size,
        left=display.if_few(game.alphabet.in_order(sets.members(choice.after)), game.lexicon),
        asked=asked,
        proved=facts.sentences(proved, game.alphabet) + facts.sentences(narrowed, game.alphabet),
        worth=sum(_WORTH.get(fact.kind, 1) for fact in proved),
        mistake=mistake.kind if mistake else "",
        blame=blame,
        lesson=mistakes.lesson(mistake, word, earlier) if mistake else None,
        figures=view.figures[number - 1] if view.figures else None,
    )


def _proved(moment: Moment, rows: Sequence[Row]) -> tuple[Fact, ...]:
    """A long list of letters that were never played would bury the rest."""
    played = "".join(row.word for row in rows)
    new = joined([fact for fact in moment.proved if fact.letter in played])
    return without_redundant(
        new, (f for f in moment.before.certain if f.kind is not FactKind.NOT_AT)
    )


def _way(
    game: GameSoFar, secret: str, turns: list[Turn], sets: WordSets, hindsight: Hindsight
) -> Way | None:
    """None if the word was never the only answer left, or was played as soon as it was."""
    row = next((turn.line.number for turn in turns if turn.left.total == 1), 0)
    if not row or any(turn.won for turn in turns[row - 1 : row + 1]):
        return None
    rows, knowledge, alphabet = game.rows[:row], hindsight.moments[row - 1].after, game.alphabet
    known = without_redundant(
        joined([f for moment in hindsight.moments[:row] for f in moment.proved])
    )
    known_text = say(_("By then you could know this: %(facts)s"), facts=facts.text(known, alphabet))
    opening = _("After row %(row)s only one answer was left. This is how to get to it.")
    way = Way(
        row,
        opening=say(opening, claims.AnswersLeft(row, 1)),
        steps=[
            WayStep(
                facts.text(step.statements, alphabet), join(reasons.explain(step, rows, alphabet))
            )
            for step in hindsight.way_to([fact for fact in known if fact.kind in _WORTH])
        ],
        known=known_text if known else NOTHING,
    )
    agreeing = sets.members(probing.fitting(sets, Knowledge(known, alphabet=alphabet)))
    if len(agreeing) <= display.FEW:
        return _by_trying_each(way, game, secret, agreeing)
    test = probing.readable_test(game.solver, rows, knowledge, [secret])
    too_many = _(
        "That still allows %(number)s answers, too many to try against each row. A test would "
        "have brought you closer:"
    )
    return replace(
        way,
        outlook=say(too_many, claims.Agreeing(len(agreeing))),
        test=board.line(0, test, alphabet=alphabet),
        test_asks=probes.asks(test, rows, knowledge),
    )


def _by_trying_each(way: Way, game: GameSoFar, secret: str, agreeing: Sequence[str]) -> Way:
    def shown(word: str) -> Sentence:
        return Sentence(game.lexicon.display(word), [claims.Agrees(word)])

    rows, every = game.rows[: way.row], claims.Agreeing(len(agreeing))
    if len(agreeing) == 1:
        said = _("Of all the answers, only %(word)s agrees with that.")
        return replace(way, conclusion=say(said, every, word=shown(secret)))
    task = _(
        "Think of the words that agree with that, and try each against the rows. All but one fail:"
    )
    fails = _("%(word)s would give row %(row)s another clue.")
    misfits = (claims.Misfits(word, game.rules.misfits(word, rows)) for word in agreeing)
    return replace(
        way,
        outlook=say(task, every),
        rivals=[
            say(fails, each, alphabet=game.alphabet, word=shown(each.word))
            for each in misfits
            if each.rows
        ],
        conclusion=say(_("That leaves %(word)s."), word=shown(secret)),
    )
