"""A mistake in words: what the player could have seen, and its lesson."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.coach import claims, facts, reasons
from games.coach.claims import Sentence, join
from games.coach.review_claims import SureToWin
from games.coach.sentences import no_repeats, say
from games.dictionaries.editions import Lexicon
from games.engine.deduction import FactKind
from games.engine.deduction import reasons as why
from games.engine.deduction.facts import letter_claims, place_claims
from games.engine.deduction.steps import Deduction
from games.engine.marks import Mistake, Situation
from games.engine.rules import GREY, YELLOW, Row
from games.engine.topics import Topic


def lesson(mistake: Mistake, word: str, rows: Sequence[Row]) -> Topic:
    """The lesson that teaches what the player overlooked."""
    if mistake.kind in ("idle", "gamble"):  # Both called for a word that tests something.
        return Topic.FILLER
    if mistake.missed:
        return _lesson_of_a_step(mistake.missed)
    return _lesson_of_a_row(word, rows[mistake.misfits[0] - 1])


def _lesson_of_a_step(step: Deduction) -> Topic:
    kinds = {fact.kind for fact in step.facts}
    if isinstance(step.reason, why.NoHits):
        return Topic.NO_HITS
    if isinstance(step.reason, why.OneLetterChanged | why.LettersSwapped):
        return Topic.ONE_LETTER
    if isinstance(step.reason, why.TooFewOthers) or kinds & {FactKind.TWICE, FactKind.ONCE}:
        return Topic.REPEATS
    if isinstance(step.reason, why.PlacesChanged | why.NoGreens | why.OnePlaceLeft):
        return Topic.PLACING
    return Topic.COUNTING


def _lesson_of_a_row(word: str, row: Row) -> Topic:
    """Colours say which tile the word went against. Counts only say that it does not add up."""
    if isinstance(row.clue, str):
        for own, letter, colour in zip(word, row.word, row.clue, strict=True):
            if colour == YELLOW and own == letter:
                return Topic.PLACING
            if colour == GREY and word.count(letter) >= row.word.count(letter):
                return Topic.REPEATS if row.word.count(letter) > 1 else Topic.NO_HITS
    return Topic.COUNTING


def explain(mistake: Mistake, word: str, now: Situation, lexicon: Lexicon) -> Iterator[Sentence]:
    """Short paragraphs. The first is enough by itself."""
    alphabet, rows, known = lexicon.alphabet, now.rows, now.known
    if mistake.safer:
        said = _(
            "With %(number)s answers left, %(word)s could lose the game, and %(safer)s was sure "
            "to win in time."
        )
        risky = Sentence(facts.shown(word, alphabet), [SureToWin(word, is_sure=False)])
        safer = Sentence(
            facts.shown(mistake.safer, alphabet), [SureToWin(mistake.safer, is_sure=True)]
        )
        yield say(said, claims.AnswersLeft(len(rows), now.size), word=risky, safer=safer)
    elif not mistake.misfits:
        said = _(
            "Your rows had already settled every letter of %(word)s, so you could have told its "
            "clue beforehand."
        )
        idle = say(said, claims.Proved(known.certain), claims.Foregone(word), alphabet=alphabet)
        needs_promise = known.needs_no_repeats((*letter_claims(word), *place_claims(word)))
        yield join([no_repeats(), idle]) if needs_promise else idle
    else:
        yield reasons.contradicts(word, mistake.misfits, alphabet)
    if step := mistake.missed:
        yield say(_("Your rows had proved this: %(facts)s"), facts=facts.text(step.facts, alphabet))
        yield reasons.tell(step, rows, alphabet).reason
