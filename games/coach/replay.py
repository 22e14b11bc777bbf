"""A finished game step by step: each row, what it made provable, and at last the word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims, display, facts, reasons, review_claims
from games.coach.claims import Sentence, join
from games.coach.positions import GameSoFar
from games.coach.sentences import say
from games.coach.skill import MarkedGame
from games.engine import probing
from games.engine.deduction import without_redundant
from games.engine.deduction.facts import joined
from games.engine.deduction.knowledge import Knowledge, shown_by_colours
from games.engine.hindsight import UNKNOWN, proved_colours
from games.engine.rules import Row, score
from games.engine.word_sets import WordSet

MOST_LISTED = 40


class Step(NamedTuple):
    colours: list[str]
    """For each row that is on the board by now, its tiles as far as they are proved: "g.-.."."""
    pattern: str
    """The letters that are in place, as they are shown: "..A.."."""
    lit: Sequence[int]
    """The rows that it is about."""
    reasons: list[Sentence]
    conclusion: Sentence
    left: display.Listing | None = None


def of(game: GameSoFar, secret: str, marked: MarkedGame) -> list[Step]:
    return list(_Replay(game, secret, marked).steps())


class _Replay:
    def __init__(self, game: GameSoFar, secret: str, marked: MarkedGame) -> None:
        self._game, self._secret, self._marked = game, secret, marked
        self._told = list(marked.hindsight.told())
        self._known = Knowledge(alphabet=game.alphabet, no_repeats=game.no_repeats)
        self._rows: list[Row] = []

    def steps(self) -> Iterator[Step]:
        misses = [play for play in self._marked.plays if not play.won]
        for play in misses:
            yield from self._of_row(play.number, play.after)
            if all(self._known.pattern):
                break
            is_pinned_here = play.after.bit_count() == 1 < play.before.size
            if is_pinned_here or play is misses[-1]:
                yield self._running_out(play.after)
        yield self._last()

    def _step(self, lit: Sequence[int], why: list[Sentence], conclusion: Sentence) -> Step:
        colours = [
            clue if isinstance(clue, str) else proved_colours(word, self._known)
            for word, clue in self._rows
        ]
        shown = zip(self._known.pattern, self._game.alphabet.show(self._secret), strict=True)
        pattern = "".join(face if letter else UNKNOWN for letter, face in shown)
        return Step(colours, pattern, lit, why, conclusion)

    def _of_row(self, number: int, left: WordSet) -> Iterator[Step]:
        row, alphabet = self._game.rows[number - 1], self._game.alphabet
        self._rows.append(row)
        shown = [f for f in shown_by_colours([row]) if self._known.unsettled(f.claims())]
        self._known.learn(shown_by_colours([row]))
        said = ngettext(
            "%(word)s leaves %(number)s answer.",
            "%(word)s leaves %(number)s answers.",
            left.bit_count(),
        )
        word = self._shown(row.word, claims.Played(number, row.word))
        headline = say(said, claims.AnswersLeft(number, left.bit_count()), word=word)
        if shown:
            step = self._step([number], [headline], facts.text(shown, alphabet))
        else:
            step = self._step([number], [], headline)
        for each in self._told[number - 1]:
            yield step
            self._known.learn(each.statements)
            told = reasons.tell(each, self._rows, alphabet)
            step = self._step(told.rows, [told.reason], told.conclusion)
        # The last step of a row also colours what follows too plainly to be told.
        self._known = self._marked.hindsight.moments[number - 1].after.copy()
        yield self._step(step.lit, step.reasons, step.conclusion)

    def _running_out(self, left: WordSet) -> Step:
        lexicon, size = self._game.lexicon, left.bit_count()
        said = ngettext(
            "%(number)s answer fits every row so far:",
            "%(number)s answers fit every row so far:",
            size,
        )
        words = self._marked.judge.sets.members(left)
        # The list is cut short, and must not lose the word at which the replay ends.
        named = sorted(words, key=lambda word: word != self._secret)[:MOST_LISTED]
        listed = display.listing(lexicon.alphabet.in_order(named), lexicon, most=MOST_LISTED)
        why = [say(_("Simple reasoning runs out here.")), *self._near_misses(left)]
        step = self._step([], why, say(said, claims.AnswersLeft(len(self._rows), size)))
        return step._replace(left=listed._replace(total=size))

    def _near_misses(self, left: WordSet) -> Iterator[Sentence]:
        """Why the other words that agree with the facts fail, if they are few."""
        sets, alphabet = self._marked.judge.sets, self._game.alphabet
        moments = self._marked.hindsight.moments[: len(self._rows)]
        known = without_redundant(joined([fact for each in moments for fact in each.proved]))
        others = probing.fitting(sets, Knowledge(known, alphabet=alphabet)) & ~left
        if not known or not 0 < others.bit_count() <= probing.FEW_TO_THINK_OF:
            return
        yield say(_("Your rows had proved this: %(facts)s"), facts=facts.text(known, alphabet))
        yield say(_("Some words agree with that, but fail against a row:"))
        fails = _("%(word)s would give row %(row)s another clue.")
        yield join(
            say(
                fails,
                claims.Misfits(word, self._game.rules.misfits(word, self._rows)),
                word=self._shown(word, claims.Agrees(word)),
            )
            for word in sets.members(others)
        )

    def _last(self) -> Step:
        secret = self._secret
        word = self._shown(secret, review_claims.Secret(secret))
        colours = [score(secret, row.word) for row in self._game.rows if row.word != secret]
        said = say(_("The word is %(word)s."), word=word)
        return Step(colours, self._game.alphabet.show(secret), [], [], said)

    def _shown(self, word: str, claim: claims.Checkable) -> Sentence:
        return Sentence(self._game.lexicon.display(word), [claim])
