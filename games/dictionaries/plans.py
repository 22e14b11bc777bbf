"""What importing a file would do to a dictionary. Nothing here writes."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from games.dictionaries import commonest, meanings, shipped, sizes
from games.dictionaries.commonest import Commonest
from games.dictionaries.reading import Reading
from games.engine.alphabets import Alphabet, scripts
from games.models import Dictionary, Role
from games.models.dictionaries import Mark, Upgrades

ABSENT = ""
BRINGING_BACK = "To bring such words back, choose that in the preview, or use --bring-back."
# Plain strings: looking up an enum's member a million times takes a second.
_ANSWER, _GUESS = Role.ANSWER.value, Role.GUESS.value
_NEVER_SUGGESTED, _REMOVED = Role.NEVER_SUGGESTED.value, Role.REMOVED.value
_ORDINARY = Mark.ORDINARY.value
_GONE = (ABSENT, _REMOVED)

Transition = tuple[str, str]
"""A word's role before and after. The two are equal where only its spelling changes."""


class ImportMode(NamedTuple):
    answers: bool = False
    replace: bool = False
    bring_back: bool = False  # The file may undo a removal, or a “never suggested”.


class _Listed(NamedTuple):
    """What the file says of a word."""

    role: str | None
    spelling: str  # Empty if it equals the word. Such words share a tuple, to save memory.
    spelling_is_stated: int


@dataclass
class Plan:
    dictionary: Dictionary
    mode: ImportMode
    alphabet: Alphabet
    transitions: defaultdict[Transition, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )
    spellings: dict[str, str] = field(default_factory=dict)
    held_back: list[str] = field(default_factory=list)  # Listed, but left as never suggested.
    left_out: list[str] = field(default_factory=list)  # Listed, but left as removed.
    spared: list[str] = field(default_factory=list)  # Not replaced, as their lines were skipped.
    # For each word that the file spells otherwise than the dictionary: both, the stored one first.
    merges: dict[str, list[str]] = field(default_factory=dict)
    marks: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    definitions: dict[str, str] = field(default_factory=dict)  # Those that players do not see yet.
    commonest: Commonest | None = None
    only_described: int = 0  # Only the mark or the definition changes.
    unchanged: int = 0
    answers_after: int = 0
    too_large: str = ""

    @property
    def counts(self) -> dict[str, int]:
        counts = {"added": 0, "changed": self.only_described, "removed": 0}
        counts["unchanged"] = self.unchanged
        for transition, words in self.transitions.items():
            counts[effect(transition)] += len(words)
        return counts

    @property
    def upgrades(self) -> str:
        """The setting after the import. Upgrades must not undo an editor's replacement."""
        if not self.mode.replace or self.dictionary.upgrades == Upgrades.NONE:
            return self.dictionary.upgrades
        return Upgrades.GUESSES if self.mode.answers else Upgrades.NONE

    @property
    def obstacle(self) -> str:
        """Why the plan cannot be carried out, if it cannot."""
        if self.too_large:
            return self.too_large
        if self.counts["added"] and (problem := scripts.obstacle(self.alphabet.letters)):
            return problem
        if self.answers_after or not self.dictionary.is_active:
            return ""
        return (
            f"This import would leave {self.dictionary} switched on with no answers. First import "
            "some of the file's words as answers (--answers), or give the file a role column, or "
            "switch the dictionary off in the admin."
        ) + (f" {BRINGING_BACK}" if self.left_out else "")

    def digest(self) -> str:
        """Equal for two plans only if they do the same."""
        settings = str(self.upgrades), self.alphabet, sorted(self.spellings.items())
        digest = hashlib.sha256(repr((settings, sorted(self.definitions.items()))).encode())
        for change, words in (*sorted(self.transitions.items()), *sorted(self.marks.items())):
            digest.update(f"{change}{''.join(words)}".encode())
        return digest.hexdigest()


def effect(transition: Transition) -> str:
    before, after = transition
    if before in _GONE:
        return "unchanged" if after == _REMOVED else "added"
    return "removed" if after == _REMOVED else "changed"


def plan(*, dictionary: Dictionary, reading: Reading, mode: ImportMode) -> Plan:
    planner = _Planner(Plan(dictionary, mode, reading.alphabet), reading)
    listed = _index(reading)
    stored = dictionary.words.values_list("text", "role", "spelling", "mark", "definition")
    for word, role, spelling, mark, definition in stored.iterator(chunk_size=10_000):
        if said := listed.pop(word, None):
            planner.listed(word, said, role, spelling, mark, definition)
        else:
            planner.unlisted(word, role, spelling)
    planner.new(listed)
    made = planner.plan
    unchanged = made.held_back, made.left_out, made.spared
    for words in (*made.transitions.values(), *made.marks.values(), *unchanged):
        words.sort()  # For the digest, and because an index takes sorted rows far faster.
    counts = made.counts
    made.too_large = sizes.obstacle(dictionary, adding=counts["added"] - counts["removed"])
    return made


def _index(reading: Reading) -> dict[str, _Listed]:
    shared: dict[tuple[str | None, int], _Listed] = {}
    listed = {}
    for word, spelling, role, stated in reading.entries.statements():
        if spelling != word:
            listed[word] = _Listed(role, spelling, stated)
        elif said := shared.get((role, stated)):
            listed[word] = said
        else:
            listed[word] = shared[role, stated] = _Listed(role, "", stated)
    return listed


class _Planner:
    def __init__(self, plan: Plan, reading: Reading) -> None:
        self.plan = plan
        self._reading = reading
        self._answers, self._replace, self._bring_back = plan.mode
        self._offensive = shipped.offensive(plan.dictionary.language, plan.alphabet)
        plan.commonest = commonest.choose(
            dictionary=plan.dictionary,
            reading=reading,
            offensive=self._offensive,
            bring_back=self._bring_back,
        )
        if plan.commonest:
            plan.held_back += plan.commonest.never_suggested

    def listed(
        self,
        word: str,
        said: _Listed,
        role: str,
        spelling: str,
        mark: str,
        definition: str | None = None,
    ) -> None:
        if not self._bring_back and self._stays_out(word, said, role, spelling):
            return
        new_role = said.role or self._implied_role(word, role)
        # Without a spelling column, "libró" in a long list would overwrite "libro".
        new_spelling = (said.spelling or word) if said.spelling_is_stated else spelling
        if new_spelling != spelling and not self._reading.could_hold(spelling):
            new_spelling = spelling  # Saved as Windows-1252, shōjo may become shojo.
        if not said.spelling_is_stated and (said.spelling or word) != spelling:
            self._note_merge(word, spelling, said.spelling or word)
        new_mark = self._reading.marks.get(word, mark)
        if new_mark != mark:
            self.plan.marks[new_mark].append(word)
        self._define(word, definition)
        if new_role != role or new_spelling != spelling:
            self._record(word, role, new_role, new_spelling)
        elif new_mark != mark or word in self.plan.definitions:
            self.plan.only_described += 1
        else:
            self.plan.unchanged += 1
        self.plan.answers_after += new_role == _ANSWER

    def _define(self, word: str, stored: str | None) -> None:
        if listed := self._reading.definitions.get(word):
            present = meanings.definition(self.plan.dictionary.language, word, stored)
            # A file in a code page may be the same text, less the letters that it could not hold.
            if listed not in (present, self._reading.as_saved(present)):
                self.plan.definitions[word] = listed

    def _stays_out(self, word: str, said: _Listed, role: str, spelling: str) -> bool:
        """The file may be older than the decision to remove or bar the word."""
        is_barred = role == _NEVER_SUGGESTED or (role == ABSENT and word in self._offensive)
        if role == _REMOVED and said.role != _REMOVED:
            self.plan.left_out.append(word)
        elif is_barred and said.role in (_ANSWER, _GUESS):
            self.plan.held_back.append(word)
        else:
            return False
        if role == ABSENT:
            self._record(word, role, _NEVER_SUGGESTED, spelling)
        else:
            self.plan.unchanged += 1
        return True

    def _note_merge(self, word: str, stored: str, listed: str) -> None:
        lower = self.plan.alphabet.lower
        # A list without any accents, such as an export, means the stored words.
        if lower(stored) != lower(listed) and not self._reading.is_folded:
            self.plan.merges[word] = [stored, listed]

    def new(self, listed: dict[str, _Listed]) -> None:
        for word in [word for word in self._offensive if word in listed]:
            said = listed.pop(word)
            self.listed(word, said, ABSENT, said.spelling or word, _ORDINARY)
        # The rest need no decision, and there may be a million of them.
        usual = _ANSWER if self._answers and not self.plan.commonest else _GUESS
        chosen = self.plan.commonest.answers if self.plan.commonest else ()
        by_role: defaultdict[str, list[str]] = defaultdict(list)
        for word, said in listed.items():
            by_role[said.role or (_ANSWER if word in chosen else usual)].append(word)
            if said.spelling:
                self.plan.spellings[word] = said.spelling
        for role, words in by_role.items():
            self.plan.transitions[ABSENT, role] += words
        self.plan.answers_after += len(by_role[_ANSWER])
        for word, mark in self._reading.marks.items():
            if mark != _ORDINARY and word in listed:
                self.plan.marks[mark].append(word)
        for word in self._reading.definitions.keys() & listed.keys():
            self._define(word, None)

    def _implied_role(self, word: str, role: str) -> str:
        if role == _NEVER_SUGGESTED or (role in _GONE and word in self._offensive):
            if self._answers and not self.plan.commonest:
                self.plan.held_back.append(word)
            return _NEVER_SUGGESTED
        if chosen := self.plan.commonest:
            stays = role == _ANSWER and not self._replace
            return _ANSWER if stays or word in chosen.answers else _GUESS
        return _ANSWER if self._answers or role == _ANSWER else _GUESS

    def unlisted(self, word: str, role: str, spelling: str) -> None:
        replaced = role == _ANSWER if self._answers else role != _REMOVED
        if self._replace and replaced:
            if word not in self._reading.skipped_words:
                self._record(word, role, _GUESS if self._answers else _REMOVED, spelling)
                return
            self.plan.spared.append(word)
        self.plan.answers_after += role == _ANSWER

    def _record(self, word: str, before: str, after: str, spelling: str) -> None:
        self.plan.transitions[before, after].append(word)
        if spelling != word:
            self.plan.spellings[word] = spelling
