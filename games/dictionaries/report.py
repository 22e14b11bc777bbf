"""An import in words, the same for the admin's preview and for the command."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from games.dictionaries import history, letter_counts
from games.dictionaries.plans import BRINGING_BACK, ImportMode, Plan, Transition, effect
from games.dictionaries.reading import Outline, Reading
from games.engine.alphabets import Alphabet
from games.models import Role
from games.models.dictionaries import Upgrades

PURPOSES = {
    ImportMode(answers=False, replace=False): "add accepted words",
    ImportMode(answers=True, replace=False): "add answers",
    ImportMode(answers=True, replace=True): "replace the answers",
    ImportMode(answers=False, replace=True): "replace all words",
}


class WordGroup(NamedTuple):
    """The words to which one thing happens."""

    label: str
    size: int
    names: str

    def __str__(self) -> str:
        return f"{self.label}: {self.names}."


@dataclass(frozen=True)
class ImportReport:
    reading: Reading
    plan: Plan

    @property
    def purpose(self) -> str:
        purpose, ranking = PURPOSES[self.plan.mode._replace(bring_back=False)], self.reading.ranking
        return f"{purpose} (the commonest {ranking.first:,} as answers)" if ranking else purpose

    @property
    def counts(self) -> dict[str, int]:
        return self.plan.counts | {"skipped": len(self.reading.skipped)}

    @property
    def summary(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self.counts.items())

    @property
    def groups(self) -> list[WordGroup]:
        plan = self.plan
        labelled = [(_label(transition), words) for transition, words in plan.transitions.items()]
        labelled += [(f"Marked {mark}", words) for mark, words in plan.marks.items()]
        if plan.definitions:
            labelled.append(("Given a new definition", sorted(plan.definitions)))
        return sorted(
            WordGroup(label, len(words), self._naming(words)) for label, words in labelled
        )

    @property
    def merges(self) -> str:
        """The first few spellings that become one word, in the file or with a stored word."""
        alphabet, in_file, with_stored = self.plan.alphabet, self.reading.merges, self.plan.merges
        words = alphabet.in_order(in_file | with_stored)
        named = []
        for word in words[: history.MOST_NAMED]:
            spellings = map(alphabet.lower, [*with_stored.get(word, ()), *in_file.get(word, ())])
            named.append(
                " = ".join(letter_counts.in_capitals(list(dict.fromkeys(spellings)), alphabet))
            )
        return history.naming(named, total=len(words))

    def _naming(self, words: list[str]) -> str:
        return history.naming(words, self._alphabet)

    @cached_property
    def _alphabet(self) -> Alphabet:
        """It shows each word as the file or the dictionary spells it."""
        listed = (spelling for _, spelling, *_ in self.reading.entries.statements())
        stored = self.plan.dictionary.words.values_list("spelling", flat=True)
        return self.plan.alphabet.for_words(chain(listed, stored))

    def how_it_was_read(self) -> Iterator[str]:
        reading = self.reading
        sheet = reading.sheet and f"sheet “{reading.sheet}”"
        yield f"Read as {', '.join(filter(None, [reading.format, reading.encoding, sheet]))}."
        for title in reading.titles:
            yield f"Line {title.line} was taken for a title: “{title.text}”."
        if header := reading.header:
            yield f"Line {header.line} was taken for a header: “{header.text}”."
        yield from _columns(reading.outline)
        taken = reading.outline.taken
        if reading.ranking and taken.frequency == taken.rank:
            yield "The file was taken to be in order of frequency, commonest first."

    def warnings(self) -> Iterator[str]:
        yield from self.alphabet_warnings()
        yield from self.other_warnings()

    def alphabet_warnings(self) -> Iterator[str]:
        if merges := self.merges:
            yield (
                f"Different spellings become one word, and the first is kept: {merges}. If they "
                "are different words, make the letters that tell them apart letters of their own "
                "(in the admin: Dictionaries, Alphabet), and import the file again."
            )
        if foreign := self.reading.foreign:
            yield (
                f"Skipped for a letter that the alphabet lacks: {history.naming(foreign)}. "
                "If they belong, add their letters to the alphabet."
            )

    def other_warnings(self) -> Iterator[str]:
        plan = self.plan
        yield from map(str, self.reading.notices)
        if odd := self.reading.odd:
            yield (
                f"These have a letter that the language does not write: {history.naming(odd)}. "
                "They are taken without its accent. If they look wrong, choose another encoding "
                "in the preview or with --encoding."
            )
        if plan.spared:
            yield (
                f"Left as they are, because their lines were skipped: {self._naming(plan.spared)}."
            )
        if plan.left_out:
            yield f"Removed earlier, so left out: {self._naming(plan.left_out)}. {BRINGING_BACK}"
        if plan.held_back:
            yield (
                f"Never suggested, so left that way: {self._naming(plan.held_back)}. To change "
                "that, give them a role in a role column, and bring them back in the preview or "
                "with --bring-back."
            )
        yield from self._commonest_warnings()
        if plan.upgrades != plan.dictionary.upgrades:
            what = "answers" if plan.upgrades == Upgrades.GUESSES else "words"
            yield (
                f"After this import, upgrades of Word Code leave the {what} of {plan.dictionary} "
                "alone. Its “Upgrades” setting can change that."
            )
        if not plan.dictionary.is_active:
            yield f"{plan.dictionary} is switched off, so players do not see it."

    def _commonest_warnings(self) -> Iterator[str]:
        chosen, ranking = self.plan.commonest, self.reading.ranking
        if not (chosen and ranking):
            return
        if chosen.names:
            yield (
                "Written only with a capital, so taken for names and not made answers: "
                f"{self._naming(chosen.names)}. A role column overrides that."
            )
        if len(chosen.answers) < ranking.first:
            yield f"The file has only {history.words(len(chosen.answers))} fit to be answers."


def _columns(outline: Outline) -> Iterator[str]:
    if len(outline.names) < 2:
        return
    if "word" not in outline.uses:
        yield "Every column was read for words."
        return
    uses = {column: outline.use_of(column) for column in outline.names}
    read = [
        f"{plural(use)} from column {outline.label(column)}" for column, use in uses.items() if use
    ]
    yield f"Read {', '.join(read)}."
    if ignored := [outline.label(column) for column, use in uses.items() if not use]:
        yield f"Ignored {'column' if len(ignored) == 1 else 'columns'} {', '.join(ignored)}."


def plural(use: str) -> str:
    return "frequencies" if use == "frequency" else use and f"{use}s"


def _label(transition: Transition) -> str:
    before, after = (Role(role).label.lower() if role else "" for role in transition)
    match effect(transition):
        case "added":
            return f"{'Brought back' if before else 'Added'} as {after}"
        case "removed":
            return f"Removed (was {before})"
        case "unchanged":
            return "Kept out"
    return f"Respelt ({after})" if before == after else f"Changed from {before} to {after}"
