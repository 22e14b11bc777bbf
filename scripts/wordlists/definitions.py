"""A line from WordNet for each English answer: its commonest sense, unless senses.txt chooses."""

import re
from collections.abc import Mapping
from pathlib import Path

from scripts.wordlists import wordnet
from scripts.wordlists.curation import CurationError
from scripts.wordlists.wordnet import Sense

LONGEST = 90
NONE = "none"
_CHOICE = re.compile(r"([a-z_'-]+)\.([nvar])\.(\d+)(?:/(\d))?")
_EXAMPLES = re.compile(r'[;:,]?\s*(?:e\.g\.,?\s*)?".*')
_BRACKETS = re.compile(r"\s*\([^()]*\)")
# Where a long definition can stop and still be a whole phrase.
_AFTERTHOUGHT = re.compile(
    r",? (?=(?:especially|usually|typically|often|as in|as by|such as|used|that|which|having|"
    r"with|consisting|characterized|including|so as|in order|and used|and having) )"
)
_UNFINISHED = re.compile(
    r"\b(?:and|or|is|are|but|of|to|for|so|such|as|in|by|on|that|along|together|often|\w+ly|\w+ed"
    r"|eaten|spread|show|having|indicate|accordance)$"
)


def define(answers: Mapping[str, str], choices: Path) -> dict[str, str]:
    """By folded word. One that WordNet lacks, or has no fit sense of, is left out."""
    chosen = _read(choices)
    if strays := sorted(chosen.keys() - answers.keys()):
        raise CurationError(f"{choices} may hold only answers, and not: {', '.join(strays)}")
    lines = {word: _line(word, chosen.get(word, ""), choices) for word in answers}
    return {word: line for word, line in lines.items() if line}


def _read(path: Path) -> dict[str, str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return dict(line.partition(" ")[::2] for line in lines if line and not line.startswith("#"))


def _line(word: str, choice: str, path: Path) -> str:
    if choice == NONE:
        return ""
    sense, clause = _chosen(word, choice, path) if choice else (commonest(word), 1)
    if sense is None:
        return ""
    text = _shortened(clauses(sense)[clause - 1])
    return text if sense.base == word else f"{sense.base.replace('_', ' ')}: {text}"


def commonest(word: str) -> Sense | None:
    fit = [sense for sense in wordnet.senses(word) if not (sense.is_name or sense.is_rude)]
    return max(fit, key=lambda sense: (sense.tagged, -sense.number), default=None)


def _chosen(word: str, choice: str, path: Path) -> tuple[Sense, int]:
    if parts := _CHOICE.fullmatch(choice):
        base, kind, number, clause = parts.groups("1")
        for sense in wordnet.senses_of(base, kind):
            if sense.number == int(number) and 0 < int(clause) <= len(clauses(sense)):
                return sense, int(clause)
    offered = "".join(f"\n  {each.key}  {each.gloss}" for each in wordnet.senses(word))
    raise CurationError(f"{path}: WordNet has no “{choice}”. For {word} it has:{offered}")


def clauses(sense: Sense) -> list[str]:
    """A gloss is one or more definitions, then examples in quotes."""
    text = _EXAMPLES.sub("", sense.gloss)
    return [part.strip(" :") for part in re.split(r";(?![^()]*\))", text) if part.strip()]


def _shortened(text: str) -> str:
    """It only leaves words out."""
    text = re.sub(r"`([^`']*)'", r"‘\1’", text).replace("'", "’").replace(" -- ", ", ")
    if len(text) > LONGEST or text.count("(") != text.count(")"):
        text = _BRACKETS.sub("", text).partition("(")[0].strip()
    if len(text) <= LONGEST:
        return text
    starts = [text[: cut.start()] for cut in _AFTERTHOUGHT.finditer(text)]
    whole = [each for each in starts if 35 <= len(each) <= LONGEST and not _UNFINISHED.search(each)]
    return whole[-1] if whole else text
