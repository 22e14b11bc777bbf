"""The steps of a hint. The ladder is `look`, then `fact`; the rest are asked for by name."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims, display, facts, pointers, positions, probes, reasons
from games.coach.claims import NOTHING, Sentence, join
from games.coach.positions import GameSoFar
from games.coach.sentences import say
from games.engine import probing, puzzles
from games.engine.deduction import Cell, without_redundant
from games.engine.deduction.facts import FactKind, common_facts, most_useful, place_claims
from games.engine.deduction.teaching import NextStep, Teacher
from games.engine.rules import COLOUR_NAMES
from games.engine.solver import Options
from games.models import Game
from games.play import board


@dataclass(frozen=True, kw_only=True)
class HintStep:
    name: ClassVar[str]
    telling: Sequence[str] = ()
    """The facts that this step tells, for `assistance.take_hint` to remember."""
    rows: tuple[int, ...] = ()
    """The rows that it points at."""
    is_free: bool = False
    """It only points out a rule of the game, and leaves the game unassisted."""


@dataclass(frozen=True)
class LookStep(HintStep):
    name = "look"
    where: Sentence
    question: Sentence
    is_last: bool = False
    offers_giveaway: bool = False


@dataclass(frozen=True)
class FactStep(HintStep):
    name = "fact"
    explanations: list[reasons.Explanation]
    wrong_notes: tuple[Cell, ...]
    correction: Sentence
    notes: list[str]
    """What would note it, as the notes request takes them: 2.5.green."""

    @property
    def tiles(self) -> list[Cell]:
        return sorted({tile for each in self.explanations for tile in each.tiles})

    @property
    def cited(self) -> list[Cell]:
        return sorted({tile for each in self.explanations for tile in each.cited} - {*self.tiles})


@dataclass(frozen=True)
class ProbeStep(HintStep):
    """What `fact` gives when the rows have no more to teach."""

    name = "fact"
    lead: Sentence
    word: str
    line: board.Line
    asks: Sentence
    tiles: tuple[Cell, ...]
    told: list[Sentence]


@dataclass(frozen=True)
class GiveawayStep(HintStep):
    name = "dictionary"
    facts: list[Sentence]


@dataclass(frozen=True)
class CountStep(HintStep):
    name = "count"
    candidates: int
    left: Sentence
    began: Sentence


@dataclass(frozen=True)
class GuessStep(HintStep):
    name = "guess"
    advice: display.Advice


def look(game: GameSoFar, looked: Collection[int] = ()) -> LookStep | FactStep | ProbeStep:
    """It is skipped if it would repeat itself. Hints since the last guess have `looked` at rows."""
    teacher = _teacher(game)
    if lesson := teacher.lesson():
        return _look(game, teacher, lesson, looked)
    if not game.rows:
        advice = _("Open with a word of five different, common letters.")
    elif len(_candidates(game)) == 1:
        only = say(_("Only one answer fits every row."), claims.AnswersLeft(len(game.rows), 1))
        return LookStep(only, say(_("Can you think of it?")), offers_giveaway=True)
    elif game.options().hard:
        rule = _("Every guess must fit all the clues so far.")
        task = _("Think of a word that fits every row.")
        advice = f"{rule} {task}"
    elif probing.should_try(game.solver, game.rows, teacher.knowledge, _options(game)):
        advice = _("You know enough to try for the word. Think of one that fits every row.")
    elif looked:
        return _probe(game, teacher)
    elif game.rules.shows_colours:
        advice = _("Think of a word that tries new letters, and new places for the yellow ones.")
    else:
        advice = _(
            "It is time for a test. Think of a word with only two or three letters that are in "
            "doubt, or take an earlier row and change little."
        )
    return LookStep(_nothing_more(game, teacher), say(advice))


def fact(game: GameSoFar) -> FactStep | ProbeStep:
    teacher = _teacher(game)
    lesson = teacher.lesson()
    return _facts(game, teacher, lesson) if lesson else _probe(game, teacher)


def rule(game: GameSoFar) -> FactStep | None:
    """The free hint, if there is one. It is quick enough to be found outside the pool."""
    lesson = Teacher(game.rows, game.notes, game.told, alphabet=game.alphabet).rule(
        reading=not game.is_puzzle
    )
    return replace(_fact(game, lesson), is_free=True) if lesson else None


def dictionary(game: GameSoFar) -> GiveawayStep:
    """Something that is so in every candidate, whether or not the rows prove it."""
    knowledge = _teacher(game).knowledge
    shared = common_facts(_candidates(game), game.rows)
    new = [f for f in shared if f.kind is not FactKind.ONCE and knowledge.unsettled(f.claims())]
    told = most_useful(new) if new else ()
    said = facts.sentences(told, game.alphabet, claims.InEveryAnswer)
    return GiveawayStep(said, telling=[*map(facts.stored, told)])


def count(game: GameSoFar) -> CountStep:
    number = len(_candidates(game))
    left = ngettext("%(number)s answer still fits.", "%(number)s answers still fit.", number)
    began = _("The game began with %(number)s. An answer is a word that can be the secret.")
    return CountStep(
        number,
        say(left, claims.AnswersLeft(len(game.rows), number)),
        say(began, claims.AnswersLeft(0, len(game.answers))),
    )


def guess(game: GameSoFar) -> GuessStep:
    [best] = game.solver.suggest(game.rows, _options(game), count=1)
    return GuessStep(display.advice(best, game.lexicon))


LADDER = ("look", "fact")
STEPS: dict[str, Callable[[GameSoFar], HintStep]] = {
    step.__name__: step for step in (look, fact, dictionary, count, guess)
}


def for_game(
    name: str, game: Game, *, facts_shown: int | None, looked: Collection[int]
) -> HintStep:
    """The page says how many facts it has shown, so one whose reply was lost is told again."""
    return take(name, positions.of(game, facts_shown=facts_shown), looked)


def take(name: str, game: GameSoFar, looked: Collection[int] = ()) -> HintStep:
    """A puzzle has only the ladder: the rest would name its word, or ask for another row."""
    if not game.is_puzzle:
        return look(game, looked) if name == "look" else STEPS[name](game)
    teacher = _teacher(game)
    if not (lesson := teacher.lesson()):
        word = claims.Proved(place_claims("".join(teacher.knowledge.pattern)))
        known = say(_("You know every letter and its place."), word, alphabet=game.alphabet)
        return LookStep(known, say(_("Type the word.")), is_last=True)
    return _look(game, teacher, lesson, looked) if name == "look" else _fact(game, lesson)


def _options(game: GameSoFar) -> Options:
    return replace(game.options(), effort="quick")


def _teacher(game: GameSoFar) -> Teacher:
    return Teacher(
        game.rows,
        game.notes,
        game.told,
        alphabet=game.alphabet,
        no_repeats=game.no_repeats,
        solution=puzzles.solve(game.rows, alphabet=game.alphabet) if game.is_puzzle else (),
    )


def _candidates(game: GameSoFar) -> tuple[str, ...]:
    return game.solver.candidates(game.rows, _options(game)).words


def _look(
    game: GameSoFar, teacher: Teacher, lesson: NextStep, looked: Collection[int]
) -> LookStep | FactStep:
    step = lesson.step
    # A question about a rule would be its own answer.
    if step.is_rule or (looked and set(step.rows) <= set(looked)):
        return _facts(game, teacher, lesson)
    where = pointers.where(step, game.rows, game.alphabet)
    return LookStep(where, pointers.question(step, game.alphabet), rows=step.rows)


def _facts(game: GameSoFar, teacher: Teacher, lesson: NextStep) -> FactStep:
    then = None if lesson.corrects else teacher.follow_up(lesson.step)
    return _fact(game, lesson, then) if then else _fact(game, lesson)


def _fact(game: GameSoFar, *lessons: NextStep) -> FactStep:
    steps = [lesson.step for lesson in lessons]
    wrong = tuple(sorted({tile for lesson in lessons for tile in lesson.corrects}))
    notes = {tile: note for lesson in lessons for tile, note in lesson.notes.items()}
    return FactStep(
        explanations=[reasons.tell(step, game.rows, game.alphabet) for step in steps],
        rows=steps[0].rows,
        wrong_notes=wrong,
        correction=_correction(wrong),
        notes=[
            f"{row}.{position + 1}.{COLOUR_NAMES[note] if note else 'none'}"
            for (row, position), note in sorted(notes.items())
        ],
        telling=[facts.stored(each) for step in steps for each in step.statements],
    )


def _probe(game: GameSoFar, teacher: Teacher) -> ProbeStep:
    knowledge = teacher.knowledge
    probe = probing.propose(game.solver, game.rows, knowledge, _options(game))
    asks = probes.asks(probe.word, game.rows, knowledge)
    if probe.is_try:
        said = _("It fits every row, so it could be the word.")
        asks = say(said, claims.CouldWin(probe.word), alphabet=game.alphabet)
    elif probe.is_urgent:
        asks = join([say(_("Few guesses are left, so this is the solver’s safest word.")), asks])
    open_choices = filter(knowledge.leaves_open, knowledge.amongs)
    # Where a letter is not matters only while it is looking for its place.
    certain = without_redundant(
        fact
        for fact in knowledge.certain
        if fact.kind not in (FactKind.NOT_AT, FactKind.ELSEWHERE)
        or fact.letter in knowledge.unplaced
    )
    rows = (probe.beside,) if probe.beside else ()
    return ProbeStep(
        lead=_nothing_more(game, teacher),
        word=probe.word,
        line=board.line(0, probe.word, alphabet=game.alphabet),
        asks=asks,
        rows=rows,
        tiles=()
        if probe.is_try
        else tuple(probes.tiles_named(probe.word, rows, game.rows, knowledge)),
        told=facts.sentences([*certain, *open_choices], game.alphabet),
    )


def _nothing_more(game: GameSoFar, teacher: Teacher) -> Sentence:
    if not game.rows:
        return say(_("There is nothing to go on yet."))
    known = teacher.knowledge
    # Where else a placed letter is not is no news.
    is_left = any(
        fact.letter not in known.pattern or fact.kind in (FactKind.AT, FactKind.TWICE)
        for fact in without_redundant(teacher.unexplained(), known.certain)
    )
    if is_left:
        return say(_("Nothing simple is left in these rows."))
    return say(_("These rows prove nothing new."), claims.NothingNew(list(known.statements)))


def _correction(tiles: Sequence[Cell]) -> Sentence:
    if not tiles:
        return NOTHING
    said = ngettext(
        "Your notes in row %(rows)s say otherwise.",
        "Your notes in rows %(rows)s say otherwise.",
        len({tile.row for tile in tiles}),
    )
    return say(said, claims.NotesDeny(tiles))
