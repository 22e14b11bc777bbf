"""Which of a file's words become answers, when only its commonest do."""

from collections.abc import Set
from dataclasses import dataclass, field

from games.dictionaries.reading import Reading
from games.models import Dictionary, Role


@dataclass
class Commonest:
    answers: set[str] = field(default_factory=set)
    # Common enough, but passed over. Others take their places.
    names: list[str] = field(default_factory=list)
    never_suggested: list[str] = field(default_factory=list)


def choose(*, dictionary: Dictionary, reading: Reading, offensive: Set[str]) -> Commonest | None:
    if not (ranking := reading.ranking):
        return None
    settled = dictionary.words.filter(role__in=[Role.ANSWER, Role.NEVER_SUGGESTED])
    stored = dict(settled.values_list("text", "role"))
    stated = {word: role for word, _, role, _ in reading.entries.statements() if role}
    chosen = Commonest()
    for word in ranking.words:
        if len(chosen.answers) == ranking.first:
            break
        if word in stated:
            chosen.answers.update([word] if stated[word] == Role.ANSWER else [])
        elif stored.get(word) == Role.ANSWER:  # Such as a German noun, for all its capital.
            chosen.answers.add(word)
        elif word in ranking.capitalised:
            chosen.names.append(word)
        elif word in stored or word in offensive:
            chosen.never_suggested.append(word)
        else:
            chosen.answers.add(word)
    return chosen
