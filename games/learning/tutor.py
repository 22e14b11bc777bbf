"""A lesson's step in words: what it asks, and why an answer is right or wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from games.coach import claims, facts, reasons
from games.coach.claims import NOTHING, Checkable, RowCount, RowHas, Sentence, Spelt, join
from games.coach.sentences import say
from games.engine.alphabets import Alphabet
from games.engine.deduction import Cell, Fact, FactKind
from games.engine.deduction.facts import Claim
from games.engine.deduction.knowledge import Statement
from games.engine.deduction.reasons import (
    FiveBetweenThem,
    LettersSwapped,
    OneLetterChanged,
    Supposing,
)
from games.engine.deduction.steps import Deduction
from games.engine.lessons import Choosing, Idea, Lesson, Marking, Step
from games.engine.lessons.steps import PLAIN
from games.engine.rules import GREEN, GREY, WORD_CODE, WORD_LENGTH, YELLOW, Counts

# Their reasoning ends in what they prove.
_SAID_ALREADY = (Idea.ALL_OUT, Idea.ONLY_THE_CERTAIN, Idea.ONE_CHANGED, Idea.SUPPOSED)


@dataclass(frozen=True)
class Tutor:
    lesson: Lesson
    number: int
    """Of the step, from 1."""
    alphabet: Alphabet

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    def question(self) -> Sentence:
        step = self.step
        if isinstance(step, Choosing):
            return self._which_word(step)
        return self._what_to_argue(step, step.why) if step.why else self._what_to_mark(step)

    def _which_word(self, step: Choosing) -> Sentence:
        if step.idea is Idea.WORD_THAT_FITS:
            return self._say(_("Which of these words can be the secret?"))
        if step.idea is Idea.WORD_THAT_PADS:
            asked = _("Which word tests %(letter)s and nothing else?")
        else:
            asked = _("Which word tries %(letter)s in a new place?")
        return self._say(asked, Spelt(step.answer, [Claim(step.letter)]))

    def _what_to_mark(self, step: Marking) -> Sentence:
        row, first = step.rows, min(step.notes)
        claim: Checkable = self._played(row)
        match step.idea:
            case Idea.ALL_OUT:
                asked = _(
                    "The squares count 0 green, 0 yellow and 5 grey. Tap each letter until its "
                    "colour agrees, or tap the grey 5."
                )
                claim = RowCount(row, "grey", WORD_LENGTH)
            case Idea.ONLY_THE_CERTAIN:
                asked = _("Note the letters that you are sure of, and leave the others plain.")
                return join([self._counts_of(row), say(asked)])
            case Idea.ONE_CHANGED:
                both = self._words([first.row, row])
                differ = claims.PlacesDiffer(first.row, row, [first.position])
                asked = _("Compare %(words)s. Note the two letters that differ.")
                return say(asked, differ, words=both)
            case Idea.ONLY_ONES_LEFT:
                asked = _("Letters that are out cannot score. Note what is left of %(word)s.")
            case Idea.ACCOUNTED_FOR:
                asked = _("What explains the counts of %(word)s? Note the rest of it.")
            case _:
                # Translators: in lessons, to note a letter is to tap it until it has its colour.
                asked = _("%(word)s has %(letter)s twice. Note both.")
                claim = RowHas(row, self.lesson.letter(first), copies=2)
        return self._say(asked, claim, self._played(row))

    def _what_to_argue(self, step: Marking, why: Deduction) -> Sentence:
        last = self._played(step.rows)
        match reason := why.reason:
            case Supposing(supposed, chain):
                rows = [each.row for each in chain]
                if step.idea is Idea.SUPPOSED:
                    asked = say(_("Note what would follow in %(words)s."), words=self._words(rows))
                    return join([reasons.supposition(reason, self.alphabet), asked])
                # Translators: %(others)s is two letters, as in "T and U".
                said = _(
                    "If %(letter)s were out, %(others)s would both be in. Does %(word)s allow "
                    "that? Note what is really so."
                )
                forced = claims.Follows([f for each in chain for f in each.forced], rows)
                premises = claims.Proved(why.given), claims.Supposed([supposed])
                return self._say(said, *premises, last, others=forced)
            case FiveBetweenThem(rows):
                said = _(
                    "Add up the greens and yellows of %(words)s. Then note what you can be sure "
                    "of in %(word)s."
                )
                return say(said, last, alphabet=self.alphabet, words=self._words(rows))
            case LettersSwapped(first, second):
                said = _("Compare the letters of %(words)s. Note those that they do not share.")
                return say(said, words=self._words([first, second]))
        choice = facts.text(self.lesson.unnoted, self.alphabet, order=last.word)
        # Translators: it follows "Either S or T is in the word, but not both."
        said = _("Without knowing which, note what you can be sure of in %(word)s.")
        source = self._counts_of(step.rows - 1) if self.number == 1 else NOTHING
        return join([source, choice, self._say(said, last)])

    def on_notes(self, step: Marking, wrong: Cell | None) -> Sentence:
        """The reasoning, after the tile to look at again or before what it has proved."""
        if wrong:
            tile = RowHas(wrong.row, self.lesson.letter(wrong))
            again = self._say(
                _("Look again at %(letter)s in %(word)s."), tile, self._played(wrong.row)
            )
            return join([again, self._reasoning(step)])
        if step.idea in _SAID_ALREADY:
            return self._reasoning(step)
        word = self._played(step.rows).word
        proved = facts.text(self.lesson.facts(step.notes), self.alphabet, order=word)
        return join([self._reasoning(step), proved])

    def on_word(self, step: Choosing, word: str) -> Sentence:
        if step.idea is Idea.WORD_THAT_PADS:
            return self._on_padding(step, word)
        if step.idea is Idea.WORD_THAT_MOVES:
            return self._on_moving(step, word)
        if word == step.answer:
            return self._say(_("%(word)s fits every row."), claims.Misfits(word, ()))
        rows = WORD_CODE.misfits(word, self.lesson.rows)
        known = self.lesson.known()
        broken = facts.text([fact for fact in known if not fact.holds(word)], self.alphabet)
        return join([broken, reasons.contradicts(word, rows, self.alphabet)])

    def _on_padding(self, step: Choosing, word: str) -> Sentence:
        dark = self.lesson.dark(self.number)
        out = claims.Proved([Claim(letter, true=False) for letter in word if letter in dark])
        if word == step.answer:
            said = _("Every letter of %(word)s but %(letter)s is out, so only that can score.")
            live = [step.letter]
        else:
            said = _("%(word)s tests %(letters)s at once. A green or yellow could be any of them.")
            live = [letter for letter in word if letter not in dark]
        tests = claims.Tests(word, None, [Claim(letter) for letter in live], (), sure=0)
        return self._say(said, out, tests, claims.Undecided(live))

    def _on_moving(self, step: Choosing, word: str) -> Sentence:
        letter = step.letter
        if letter not in word:
            said = _("%(word)s has no %(letter)s, so it cannot place it.")
            return self._say(said, Spelt(word, [Claim(letter, true=False)]))
        place = Claim(letter, word.index(letter))
        if word == step.answer:
            said = _("%(word)s puts %(letter)s %(place)s, where it has not been tried.")
            untried = (Spelt(row.word, [place.denied()]) for row in self.lesson.rows[: step.rows])
            return self._say(said, *untried, Spelt(word, [place]))
        said = _("%(word)s leaves %(letter)s %(place)s, where it was yellow.")
        was = claims.Coloured(Cell(step.rows, word.index(letter)), letter, YELLOW)
        return self._say(said, was, Spelt(word, [place]))

    def _reasoning(self, step: Marking) -> Sentence:
        row = step.rows
        if step.why:
            return self._argument(step, step.why)
        match step.idea:
            case Idea.ALL_OUT:
                out = self._known(FactKind.ABSENT, self._noted(step, GREY), row)
                dark = say(_("A letter that is out gets a dark note."))
                return join([self._counts_of(row), out, dark])
            case Idea.ONLY_THE_CERTAIN:
                out = self._known(FactKind.ABSENT, self._noted(step, GREY), row)
                said = _("Any of %(letters)s could be in the word, so they stay plain.")
                return join([out, self._say(said, claims.Undecided(self._noted(step, PLAIN)))])
            case Idea.ONE_CHANGED:
                return self._change(step)
            case _:
                return self._what_scored(step)

    def _argument(self, step: Marking, why: Deduction) -> Sentence:
        rows = self.lesson.rows
        if isinstance(why.reason, Supposing):
            return self._supposing(step, why.reason, why.given)
        said = [reasons.tell(why, rows, self.alphabet).reason]
        if step.idea is Idea.ALL_FIVE:
            rest = claims.Follows(why.facts, why.rows)
            said.append(self._say(_("So a letter that is in neither row is out."), rest))
        if step.idea in (Idea.SWAPPED, Idea.ALL_FIVE) and self._noted(step, GREEN, YELLOW):
            said.append(self._counts_of(step.rows))  # Which gives the colour.
        return join(said)

    def _supposing(self, step: Marking, reason: Supposing, dark: Sequence[Statement]) -> Sentence:
        rows, alphabet = self.lesson.rows, self.alphabet
        if step.idea is Idea.SUPPOSED:
            out = facts.text(dark, alphabet, order=rows[0].word)
            return join([out, *reasons.consequences(reason, rows, alphabet)])
        # The step before gave the chain in full, and a small phone has no room for it again.
        follows = partial(claims.Follows, rows=[each.row for each in reason.steps])
        forced = facts.text([f for each in reason.steps for f in each.forced], alphabet, follows)
        return join(
            [
                Sentence("", [claims.Proved(dark)]),
                reasons.supposition(reason, alphabet),
                say(_("That would mean: %(facts)s"), facts=forced),
                self._counts_of(reason.broken),
                reasons.refutation(reason, rows, alphabet),
            ]
        )

    def _what_scored(self, step: Marking) -> Sentence:
        row, scoring = step.rows, self._noted(step, GREEN, YELLOW)
        made: list[Checkable] = [
            claims.Coloured(cell, self.lesson.letter(cell), note)
            for cell, note in step.notes.items()
        ]
        made.append(claims.Scoring(row, scoring))
        word, counts = self._played(row).word, self._counts(row)
        if step.idea is Idea.SCORED_ONCE:
            said = _(
                "%(letters)s was played twice and scored once. The yellow goes to the first, "
                "and the second is grey."
            )
            return self._say(said, RowCount(row, "hits", 1), RowHas(row, scoring, 2), *made)
        if step.idea is Idea.ACCOUNTED_FOR:
            known = self._known(FactKind.PRESENT, scoring, row)
        else:
            known = self._known(FactKind.ABSENT, (c for c in word if c not in scoring), row)
        tiles = [Claim(letter) for letter in word if letter in scoring]
        scorers = claims.Scorers(row, "green" if counts.green else "yellow", tiles)
        return join([known, reasons.must_be(scorers, word, self.alphabet), Sentence("", made)])

    def _change(self, step: Marking) -> Sentence:
        old, new = sorted(step.notes)
        before, after = self._counts(old.row), self._counts(new.row)
        reason = OneLetterChanged(
            first=old.row,
            second=new.row,
            position=new.position,
            greens=after.green - before.green,
            yellows=after.yellow - before.yellow,
        )
        return join(reasons.one_letter_changed(reason, self.lesson.rows, self.alphabet))

    def _known(self, kind: FactKind, letters: Iterable[str], row: int) -> Sentence:
        known = [Fact(kind, letter) for letter in letters]
        return facts.text(known, self.alphabet, order=self._played(row).word)

    def _played(self, row: int) -> claims.Played:
        return reasons.played(row, self.lesson.rows)

    def _words(self, rows: Sequence[int]) -> Sentence:
        return reasons.words(rows, self.lesson.rows, self.alphabet)

    def _counts_of(self, row: int) -> Sentence:
        return reasons.counts(row, self.lesson.rows, self.alphabet)

    def _counts(self, row: int) -> Counts:
        clue = self.lesson.rows[row - 1].clue
        assert isinstance(clue, Counts)
        return clue

    def _noted(self, step: Marking, *notes: str) -> list[str]:
        cells = (cell for cell, note in step.notes.items() if note in notes)
        return list(dict.fromkeys(map(self.lesson.letter, cells)))

    def _say(self, message: str, *claimed: Checkable, **slots: Checkable) -> Sentence:
        return say(message, *claimed, alphabet=self.alphabet, **slots)
