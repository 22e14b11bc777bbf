"""A lesson's step in words: what it asks, and why an answer is right or wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import facts, reasons
from games.engine.alphabets import Alphabet
from games.engine.deduction import Cell
from games.engine.deduction.reasons import OneLetterChanged
from games.engine.deduction.steps import Deduction
from games.engine.lessons import Choosing, Idea, Lesson, Marking, Step
from games.engine.lessons.steps import PLAIN
from games.engine.rules import GREEN, GREY, WORD_CODE, YELLOW, Counts

# Their reasoning ends in what they prove.
_SAID_ALREADY = (Idea.ONLY_THE_CERTAIN, Idea.ONE_CHANGED)


@dataclass(frozen=True)
class Tutor:
    lesson: Lesson
    number: int
    """Of the step, from 1."""
    alphabet: Alphabet

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    def question(self) -> str:
        step = self.step
        # Translators: in the lessons, to mark a letter is to tap it until it has its colour.
        twice = _("Row %(row)d plays %(letter)s twice. Mark both.")
        letter = step.letter if isinstance(step, Choosing) else self.lesson.letter(min(step.notes))
        return {
            Idea.ALL_OUT: _(
                "The squares count 0 green, 0 yellow and 5 grey. Tap each letter until its "
                "colour agrees, or tap the grey 5."
            ),
            Idea.ONLY_THE_CERTAIN: _(
                "Row %(row)d has one hit. Mark the letters that you are sure of, and leave the "
                "others plain."
            ),
            Idea.ONE_CHANGED: _(
                "Compare rows %(above)d and %(row)d. Mark the two letters that differ."
            ),
            Idea.ONLY_ONES_LEFT: _("Dark letters cannot score. Mark what is left of row %(row)d."),
            Idea.ACCOUNTED_FOR: _("What explains the counts of row %(row)d? Mark the rest of it."),
            Idea.SCORED_ONCE: twice,
            Idea.SCORED_TWICE: twice,
            Idea.WORD_THAT_FITS: _("Which of these words can be the secret?"),
            Idea.WORD_THAT_PADS: _("Which word tests %(letter)s and nothing else?"),
            Idea.WORD_THAT_MOVES: _("Which word tries %(letter)s in a new place?"),
        }[step.idea] % {"row": step.rows, "above": step.rows - 1, "letter": self._list([letter])}

    def on_notes(self, step: Marking, wrong: Cell | None) -> str:
        """The reasoning, after the tile to look at again or before what it has proved."""
        if wrong is None:
            proved = facts.text(self.lesson.facts(step.notes), self.alphabet)
            return f"{self._reasoning(step)} {'' if step.idea in _SAID_ALREADY else proved}"
        names = {"letter": self._list([self.lesson.letter(wrong)]), "row": wrong.row}
        again = _("Look again at %(letter)s in row %(row)d.") % names
        return f"{again} {self._reasoning(step)}"

    def on_word(self, step: Choosing, word: str) -> str:
        names = {"word": self.alphabet.show(word), "letter": self._list([step.letter])}
        if step.idea is Idea.WORD_THAT_PADS:
            live = [letter for letter in word if letter not in self.lesson.dark(self.number)]
            if word == step.answer:
                return _("All of %(word)s is dark but %(letter)s, so only that can score.") % names
            said = _("%(word)s tests %(letters)s at once. A hit could be any of them.")
            return said % (names | {"letters": self._list(live)})
        if step.idea is Idea.WORD_THAT_MOVES:
            if step.letter not in word:
                return _("%(word)s has no %(letter)s, so it cannot place it.") % names
            names["place"] = facts.places(word.index(step.letter))
            if word == step.answer:
                return _("%(word)s puts %(letter)s %(place)s, where it has not been tried.") % names
            return _("%(word)s leaves %(letter)s %(place)s, where it was yellow.") % names
        if word == step.answer:
            return _("%(word)s fits every row.") % names
        return self._misfit(word)

    def _misfit(self, word: str) -> str:
        rows = WORD_CODE.misfits(word, self.lesson.rows)
        known = self.lesson.facts(self.lesson.given(self.number))
        broken = facts.text([fact for fact in known if not fact.holds(word)], self.alphabet)
        said = ngettext(
            "%(word)s could not be the word: it contradicts row %(rows)s.",
            "%(word)s could not be the word: it contradicts rows %(rows)s.",
            len(rows),
        ) % {"word": self.alphabet.show(word), "rows": facts.listed(rows)}
        why = _("You know: %(facts)s") % {"facts": broken}
        return f"{said} {why}"

    def _reasoning(self, step: Marking) -> str:
        scoring = self._noted(step, GREEN, YELLOW)
        names = {"row": step.rows, "letters": self._list(scoring)}
        match step.idea:
            case Idea.ALL_OUT:
                return _("Row %(row)d has no hits, so all its letters are dark.") % names
            case Idea.ONLY_THE_CERTAIN:
                return _(
                    "Row 1 ruled out %(dark)s. The hit could be any of %(letters)s, so they stay "
                    "plain."
                ) % {
                    "dark": self._list(self._noted(step, GREY)),
                    "letters": self._list(self._noted(step, PLAIN)),
                }
            case Idea.ONE_CHANGED:
                return self._change(step)
            case Idea.SCORED_ONCE:
                said = _(
                    "%(letters)s was played twice and scored once. The yellow goes to the first, "
                    "and the second is dark."
                )
                return said % names
            case Idea.SCORED_TWICE:
                said = _("Only %(letters)s can score here, and it scored twice.")
            case Idea.ACCOUNTED_FOR:
                # Translators: follows a sentence such as "Row 3 has 2 yellows."
                said = ngettext(
                    "That is %(letters)s, which you know to be in. So the rest is dark.",
                    "Those are %(letters)s, which you know to be in. So the rest is dark.",
                    len(scoring),
                )
            case _:
                said = ngettext(
                    "The rest is dark, so the hit can only be %(letters)s.",
                    "The rest is dark, so the hits can only be %(letters)s.",
                    len(scoring),
                )
        return f"{self._colour_of_the_hits(step.rows)} {said % names}"

    def _colour_of_the_hits(self, row: int) -> str:
        green, yellow, _grey = self._counts(row)
        if green:
            said = ngettext(
                "Row %(row)d has %(green)d green.", "Row %(row)d has %(green)d greens.", green
            )
        else:
            said = ngettext(
                "Row %(row)d has %(yellow)d yellow.", "Row %(row)d has %(yellow)d yellows.", yellow
            )
        return said % {"row": row, "green": green, "yellow": yellow}

    def _change(self, step: Marking) -> str:
        old, new = sorted(step.notes)
        before, after = self._counts(old.row), self._counts(new.row)
        reason = OneLetterChanged(
            first=old.row,
            second=new.row,
            position=new.position,
            greens=after.green - before.green,
            yellows=after.yellow - before.yellow,
        )
        argument = Deduction(facts=(), among=None, reason=reason, given=(), notable=())
        return " ".join(reasons.explain(argument, self.lesson.rows, self.alphabet))

    def _counts(self, row: int) -> Counts:
        clue = self.lesson.rows[row - 1].clue
        assert isinstance(clue, Counts)
        return clue

    def _noted(self, step: Marking, *notes: str) -> list[str]:
        cells = (cell for cell, note in step.notes.items() if note in notes)
        return list(dict.fromkeys(map(self.lesson.letter, cells)))

    def _list(self, letters: Iterable[str]) -> str:
        return facts.letters(list(letters) or [""], self.alphabet)
