"""The steps of a hint. The ladder is `look`, then `fact`; the rest are asked for by name."""

from collections.abc import Callable, Sequence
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


@dataclass(frozen=True)
class LookStep(HintStep):
    name = "look"
    where: Sentence
    question: Sentence
    rows: tuple[int, ...] = ()
    is_last: bool = False


@dataclass(frozen=True)
class FactStep(HintStep):
    name = "fact"
    facts: list[Sentence]
    reasons: list[Sentence]
    rows: tuple[int, ...]
    tiles: tuple[Cell, ...]
    wrong_notes: tuple[Cell, ...]
    correction: Sentence
    notes: list[str]
    """What would note it, as the notes request takes them: 2.5.green."""


@dataclass(frozen=True)
class ProbeStep(HintStep):
    """What `fact` gives when the rows have no more to teach."""

    name = "fact"
    lead: Sentence
    word: str
    line: board.Line
    asks: Sentence
    rows: tuple[int, ...]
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


def look(game: GameSoFar) -> LookStep:
    teacher = _teacher(game)
    if lesson := teacher.lesson():
        return _look(game, lesson)
    if not game.rows:
        advice = _("Open with a word of five different, common letters.")
    elif game.options().hard:
        rule = _("Every guess must fit all the clues so far.")
        task = _("Think of a word that fits every row.")
        advice = f"{rule} {task}"
    elif probing.should_try(game.solver, game.rows, teacher.knowledge, _options(game)):
        advice = _("You know enough to try for the word. Think of one that fits every row.")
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
    return _fact(game, lesson) if lesson else _probe(game, teacher)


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


STEPS: dict[str, Callable[[GameSoFar], HintStep]] = {
    step.__name__: step for step in (look, fact, dictionary, count, guess)
}


def for_game(name: str, game: Game, *, facts_shown: int | None) -> HintStep:
    """The page says how many facts it has shown, so one whose reply was lost is told again."""
    return take(name, positions.of(game, facts_shown=facts_shown))


def take(name: str, game: GameSoFar) -> HintStep:
    """A puzzle has only the ladder: the rest would name its word, or ask for another row."""
    if not game.is_puzzle:
        return STEPS[name](game)
    teacher = _teacher(game)
    if not (lesson := teacher.lesson()):
        word = claims.Proved(place_claims("".join(teacher.knowledge.pattern)))
        known = say(_("You know every letter and its place."), word, alphabet=game.alphabet)
        return LookStep(known, say(_("Type the word.")), is_last=True)
    return _look(game, lesson) if name == "look" else _fact(game, lesson)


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


def _look(game: GameSoFar, lesson: NextStep) -> LookStep:
    step = lesson.step
    return LookStep(pointers.where(step), pointers.question(step, game.alphabet), step.rows)


def _fact(game: GameSoFar, lesson: NextStep) -> FactStep:
    step = lesson.step
    return FactStep(
        facts=facts.sentences(step.statements, game.alphabet),
        reasons=reasons.explain(step, game.rows, game.alphabet),
        rows=step.rows,
        tiles=lesson.tiles,
        wrong_notes=lesson.corrects,
        correction=_correction(lesson.corrects),
        notes=[
            f"{row}.{position + 1}.{COLOUR_NAMES[note] if note else 'none'}"
            for (row, position), note in sorted(lesson.notes.items())
        ],
        telling=[*map(facts.stored, step.statements)],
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
    return ProbeStep(
        lead=_nothing_more(game, teacher),
        word=probe.word,
        line=board.line(0, probe.word, alphabet=game.alphabet),
        asks=asks,
        rows=(probe.beside,) if probe.beside else (),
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
