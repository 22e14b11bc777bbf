"""Which of a file's words become answers, when only its commonest do."""

from collections.abc import Set
from dataclasses import dataclass, field

from django.db.models import Q

from games.dictionaries.reading import Reading
from games.models import Dictionary, Role


@dataclass
class Commonest:
    answers: set[str] = field(default_factory=set)
    # Common enough, but passed over. Others take their places.
    names: list[str] = field(default_factory=list)
    never_suggested: list[str] = field(default_factory=list)


def choose(
    *, dictionary: Dictionary, reading: Reading, offensive: Set[str], bring_back: bool
) -> Commonest | None:
    if not (ranking := reading.ranking):
        return None
    settled = dictionary.words.filter(~Q(role=Role.GUESS) | Q(text__in=offensive))
    stored = dict(settled.values_list("text", "role"))
    stated = {word: role for word, _, role, _ in reading.entries.statements() if role}
    chosen = Commonest()
    for word in ranking.words:
        if len(chosen.answers) == ranking.first:
            break
        role = stored.get(word)
        is_barred = role == Role.NEVER_SUGGESTED or (not role and word in offensive)
        if role == Role.REMOVED and not bring_back:
            continue
        if word in stated:
            is_allowed = bring_back or not is_barred
            chosen.answers.update([word] if stated[word] == Role.ANSWER and is_allowed else [])
        elif role == Role.ANSWER:  # Such as a German noun, for all its capital.
            chosen.answers.add(word)
        elif word in ranking.capitalised:
            chosen.names.append(word)
        elif role == Role.NEVER_SUGGESTED or word in offensive:
            chosen.never_suggested.append(word)
        else:
            chosen.answers.add(word)
    return chosen
