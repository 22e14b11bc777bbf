"""Everything that the coach says in a game, a review, a puzzle or a lesson, put to `truth`."""

import re
from collections import Counter
from dataclasses import fields, replace

from games.coach import claims, facts, hints, positions, reviews
from games.dictionaries import editions
from games.engine.deduction import Cell
from games.engine.deduction.facts import Claim
from games.engine.lessons import Choosing
from games.engine.rules import COLOUR_NAMES, RULES, WORD_CODE, score
from games.learning.tutor import Tutor
from games.models import Game, Guess, Note, Player, Status
from games.puzzles import walkthrough
from tests.coach.review_truth import WORST_FIRST, ReviewedPosition
from tests.truth import Position, readings

COLOURS = {name: colour for colour, name in COLOUR_NAMES.items()}
MOST_HINTS = 150


class Audit:
    """For one dictionary. `met` counts the claims that have been checked, by kind."""

    def __init__(self, language="en"):
        self.lexicon, self.met = editions.current(language), Counter()

    def answers(self, level):
        if level != "easy":
            return self.lexicon.answers
        return tuple(word for word in self.lexicon.everyday if len(set(word)) == 5)

    def position(self, secret, words, rules=WORD_CODE, level="standard", notes=None):
        letters, rows = self.lexicon.alphabet.letters, rules.rows(secret, words)
        words = self.answers(level), self.lexicon.suggestible
        return Position(rules, letters, secret, rows, *words, level, notes or {}, met=self.met)

    def seen(self, now, told=(), *, is_puzzle=False):
        return positions.GameSoFar(
            now.rules, self.lexicon, now.level, now.answers, now.rows, now.notes, told, is_puzzle
        )

    def hints(self, now, told=(), *, noting=False, is_puzzle=False):
        """Take hints until no fact is left. Gives the steps, the position and what was told."""
        told, steps = list(told), []
        while len(steps) < MOST_HINTS:
            seen = self.seen(now, told, is_puzzle=is_puzzle)
            look, step = hints.take("look", seen), hints.take("fact", seen)
            if isinstance(look, hints.LookStep):
                now.check(look.where, look.question)
            if free := hints.rule(seen):
                self.explanation(free.explanations[0], now)
                now.check(free.correction)
                self.noted(now, free)
            steps.append(step)
            if isinstance(step, hints.ProbeStep):
                for text in (step.lead, step.asks, *step.told):
                    now.check(text)
            if not isinstance(step, hints.FactStep):
                return steps, now, told
            for each in step.explanations:
                self.explanation(each, now)
            now.check(step.correction)
            told += map(facts.restored, step.telling)
            noted = self.noted(now, step)
            if noting or step.wrong_notes:
                now = replace(now, notes=noted)
        raise AssertionError(f"The hints never end: {now.secret}, {now.rows}")

    def explanation(self, said, now):
        """The conclusion may not lean on itself, and each letter that is named has a lit tile."""
        now.check(said.reason)
        now.check(said.conclusion)
        lit = {now.rows[row - 1].word[at] for row, at in (*said.tiles, *said.cited)}
        named = re.findall(
            r"\b[A-Z]\b(?! (?:green|yellow|place))", f"{said.reason} {said.conclusion}"
        )
        played = {letter for row in now.rows for letter in row.word}
        assert played.intersection(map(str.lower, named)) <= lit, said

    def noted(self, now, step):
        """The notes after "Note it", which writes only true colours and removes only wrong ones."""
        notes = dict(now.notes)
        for note in step.notes:
            row, place, name = note.split(".")
            tile = Cell(int(row), int(place) - 1)
            if name == "none":
                assert tile in step.wrong_notes
                del notes[tile]
            else:
                notes[tile] = COLOURS[name]
                actual = score(now.secret, now.rows[tile.row - 1].word)[tile.position]
                assert notes[tile] == actual, (now.secret, now.rows, note)
        return notes

    def counts(self, now, told=()):
        """The steps that use the dictionary. Gives the new position, and what was given away."""
        seen = self.seen(now, told)
        count, advice = hints.count(seen), hints.guess(seen).advice
        now.check(count.left, count.began)
        word = advice.suggestion.word
        assert advice.suggestion.split == Counter(now.rules.clue(each, word) for each in now.left)
        assert advice.suggestion.is_candidate == (word in now.left)
        giveaway = hints.dictionary(seen)
        now.check(*giveaway.facts)
        given = [*map(facts.restored, giveaway.telling)]
        return replace(now, given_away=(*now.given_away, *given)), given

    def follow(self, secret, openers, rules=WORD_CODE, level="standard", *, noting=False):
        """Play the openers, and then what the hints propose. Gives the last position."""
        now, told = self.position(secret, openers, rules, level), []
        while now.rows[-1].word != secret and len(now.rows) < rules.max_guesses:
            steps, now, told = self.hints(now, told, noting=noting)
            now = replace(now, rows=now.rows + rules.rows(secret, [steps[-1].word]))
        return now

    def finished(self, now):
        words = [row.word for row in now.rows]
        ending = Status.LOST if len(words) == now.rules.max_guesses else Status.GIVEN_UP
        game = Game.objects.create(
            player=Player.objects.first() or Player.objects.create(),
            kind=next(slug for slug, rules in RULES.items() if rules is now.rules),
            level=now.level,
            edition_id=self.lexicon.digest,
            secret=now.secret,
            guesses_used=len(words),
            status=Status.WON if now.secret in words else ending,
        )
        guesses = [
            Guess.objects.create(game=game, number=n, word=w) for n, w in enumerate(words, 1)
        ]
        Note.objects.bulk_create(
            Note(guess=guesses[row - 1], position=position, colour=COLOUR_NAMES[colour])
            for (row, position), colour in now.notes.items()
        )
        return game

    def review(self, now, *, with_solver=False):
        now = replace(now, given_away=())
        report = reviews.of(self.finished(now), with_solver=with_solver)
        marks = {turn.line.number: turn.marked.mark for turn in report.turns}
        now = ReviewedPosition(**{f.name: getattr(now, f.name) for f in fields(now)}, marks=marks)
        moments = [now.after(rows) for rows in range(len(now.rows) + 1)]
        for turn, before, after in zip(report.turns, moments, moments[1:], strict=False):
            self.turn(turn, before, after)
        now.check(report.skill.verdict)
        assert dict(report.skill.marks) == marks
        if report.opening.is_costly:
            assert report.opening.marked.mark == min(marks.values(), key=WORST_FIRST.index)
        self.replay(report.replay, moments)
        self.notes(report, now)
        path = self.position(
            now.secret, [r.line.word for r in report.solver_rows], now.rules, now.level
        )
        for number, row in enumerate(report.solver_rows, 1):
            assert row.left == len(path.after(number).left)
        return report

    def turn(self, turn, before, after):
        assert set(turn.left.spellings) <= set(map(self.lexicon.display, after.left))
        assert turn.line.shown in turn.remark
        for text in (turn.remark, turn.contrast, *(turn.mistake.more if turn.mistake else ())):
            before.check(text)
        after.check(turn.narrowing, turn.odds, *turn.proved)
        assert turn.is_weak or turn.won or len(before.left) > 1
        assert turn.better or not turn.is_weak
        if turn.better:
            before.check(turn.better.why)
            assert before.level != "hard" or not before.rules.misfits(
                turn.better.line.word, before.rows
            )
        if turn.figures:
            self.figures(turn.figures, before)

    def figures(self, figures, before):
        played, best = (
            Counter(before.rules.clue(secret, each.word) for secret in before.left)
            for each in (figures.of.played, figures.of.best)
        )
        assert figures.of.expected_after == sum(n * n for n in played.values()) / len(before.left)
        clue = before.rules.clue(before.secret, figures.of.best.word)
        assert figures.choice_left.total == best[clue]

    def replay(self, steps, moments):
        """Every colour is provable when it is shown, and the last step has the word."""
        *way, last = steps
        for step in way:
            now = moments[len(step.colours)]
            now.check(*step.reasons, step.conclusion)
            coloured = [
                claims.Coloured(Cell(number, at), row.word[at], colour)
                for number, (row, colours) in enumerate(zip(now.rows, step.colours, strict=True), 1)
                for at, colour in enumerate(colours)
                if colour != "."
            ]
            placed = [Claim(c, at) for at, c in enumerate(step.pattern.lower()) if c != "."]
            now.check(claims.Sentence("", [*coloured, claims.Proved(placed)]))
            if step.left:
                assert {now.secret} <= set(map(str.lower, step.left.spellings)) <= set(now.left)
        moments[-1].check(last.conclusion)
        assert last.pattern.lower() == moments[-1].secret
        assert not way or way[-1].left or way[-1].pattern == last.pattern

    def notes(self, report, now):
        """A row is named if, and only if, no reading of its repeated letters has all its notes."""
        for row in report.wrong_notes:
            now.check(*row.mistakes)
        wrong = [
            number
            for number, (word, _) in enumerate(now.rows, 1)
            if not any(
                all(note == colours[at] for (row, at), note in now.notes.items() if row == number)
                for colours in readings(now.secret, word)
            )
        ]
        assert [row.line.number for row in report.wrong_notes] == wrong, (now.secret, now.rows)

    def solution(self, now):
        steps = list(walkthrough.steps(now.secret, now.rows, self.lexicon.alphabet))
        for step in steps:
            self.explanation(step.explanation, now)
        assert steps[-1].pattern == now.secret
        return steps

    def lesson(self, lesson):
        for number, step in enumerate(lesson.steps, 1):
            now = self.position(lesson.secret, [row.word for row in lesson.rows[: step.rows]])
            tutor = Tutor(lesson, number, self.lexicon.alphabet)
            if isinstance(step, Choosing):
                replies = [tutor.on_word(step, word) for word in step.options]
            else:
                replies = [tutor.on_notes(step, wrong) for wrong in (None, *step.notes)]
            for text in (tutor.question(), *replies):
                now.check(text)
