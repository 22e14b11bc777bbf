"""A mistake in words: its name, and what the player could have seen."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import facts, reasons
from games.dictionaries.editions import Lexicon
from games.engine.hindsight import Mistake
from games.engine.rules import Row


def name(kind: str) -> str:
    return {
        "contradiction": _("A try that could not win"),
        "missed-fact": _("A fact was missed"),
        "idle": _("It could teach nothing"),
        "gamble": _("A needless gamble"),
    }[kind]


def explain(mistake: Mistake, word: str, rows: Sequence[Row], lexicon: Lexicon) -> Iterator[str]:
    """Short paragraphs. The first is enough by itself."""
    alphabet, shown = lexicon.alphabet, lexicon.alphabet.show(word)
    if mistake.safer:
        played, best = mistake.safer
        size = sum(played.split.values())
        yield _(
            "%(size)d answers were left, and %(word)s would have lost the game against %(losses)d "
            "of them. %(safer)s was sure to win in time."
        ) % {
            "size": size,
            "word": shown,
            "losses": round(size * (1 - played.win_chance)),
            "safer": lexicon.display(best.word),
        }
    elif not mistake.misfits:
        yield _(
            "Your rows had already settled every letter of %(word)s, so you could have told its "
            "clue beforehand."
        ) % {"word": shown}
    else:
        yield ngettext(
            "%(word)s could not be the word: it contradicts row %(rows)s.",
            "%(word)s could not be the word: it contradicts rows %(rows)s.",
            len(mistake.misfits),
        ) % {"word": shown, "rows": facts.listed(mistake.misfits)}
    if step := mistake.missed:
        yield _("Your rows had proved this: %(facts)s") % {
            "facts": facts.text(step.facts, alphabet)
        }
        yield " ".join(reasons.explain(step, rows, alphabet))
