"""Why a guess has its mark, in words. They suit a guess that was played, and a better one."""

from collections.abc import Iterator

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims, facts, mistakes, reasons, review_claims
from games.coach.claims import NOTHING, Checkable, Proved, Sentence, Spelt, join
from games.coach.sentences import no_repeats, say
from games.dictionaries.editions import Lexicon
from games.engine import readable
from games.engine.deduction.facts import Claim, letter_claims
from games.engine.marks import FEW_TO_WEIGH, Marked, Situation


def rounded(average: float) -> float:
    return round(average, 1 if average < 10 else 0)


class Remarks:
    def __init__(self, guess: Marked, now: Situation, lexicon: Lexicon) -> None:
        self._guess, self._now, self._lexicon = guess, now, lexicon
        self._word = guess.word
        self._left = claims.AnswersLeft(len(now.rows), now.size)

    def line(self) -> Sentence:
        """One or two sentences that are enough by themselves."""
        guess, now = self._guess, self._now
        if guess.mistake:
            return next(mistakes.explain(guess.mistake, self._word, now, self._lexicon))
        if now.must_try:
            return self._as_a_try()
        return join(self._against() if guess.is_weak else self._for())

    def beside(self, played: Marked) -> Sentence:
        """Why this word would have been better."""
        if played.mistake and played.mistake.safer and not self._guess.tells_apart:
            return self._average()
        line = self.line()
        has_average = any(isinstance(each, review_claims.UsuallyLeaves) for each in line.claims)
        leaves_fewer = rounded(self._guess.usually_leaves) < rounded(played.usually_leaves)
        is_plain = has_average or self._now.must_try or self._guess.tells_apart
        return join([line, self._average()]) if leaves_fewer and not is_plain else line

    def contrast(self, played: Marked) -> Sentence:
        """This word's average, to follow the line of a weak guess that leaves more."""
        number = rounded(self._guess.usually_leaves)
        if not played.is_weak or played.mistake or self._now.must_try:
            return NOTHING
        if number >= rounded(played.usually_leaves) or len(played.groups) == 1:
            return NOTHING
        # Translators: follows "On average … cuts the answers from … to …".
        return self._say(_("%(word)s would cut them to %(after)s."), after=self._usually_left())

    def _usually_left(self) -> Sentence:
        number = rounded(self._guess.usually_leaves)
        claim = review_claims.UsuallyLeaves(self._word, number)
        return Sentence(floatformat(number, "-1g"), [claim])

    def _say(self, message: str, *claimed: Checkable, **slots: Checkable | Sentence) -> Sentence:
        shown = Sentence(facts.shown(self._word, self._lexicon.alphabet))
        return say(message, *claimed, alphabet=self._lexicon.alphabet, word=shown, **slots)

    def _as_a_try(self) -> Sentence:
        word = self._word
        if self._guess.can_win and self._now.size == 1:
            said = _("%(word)s is the only answer that fits the earlier rows.")
            return self._say(said, claims.CouldWin(word), self._left)
        if self._guess.can_win:
            said = _("%(word)s fits the earlier rows, and has a 1 in %(number)s chance of winning.")
            return self._say(said, claims.CouldWin(word), self._left)
        if misfits := self._now.misfits(word):
            only_one = say(_("Only one answer was left."), self._left)
            return join([only_one, reasons.contradicts(word, misfits, self._lexicon.alphabet)])
        said = _("%(word)s fits the earlier rows, but it is not a word that this game picks.")
        return self._say(said, claims.Misfits(word, []), review_claims.NoAnswer(word))

    def _for(self) -> Iterator[Sentence]:
        guess, size = self._guess, self._now.size
        is_try = guess.can_win and size <= FEW_TO_WEIGH
        if is_try:
            yield self._as_a_try()
        if guess.tells_apart and not (is_try and size == 2):
            said = _("Each of the %(number)s answers left gives %(word)s a different clue.")
            yield self._say(said, claims.TellsApart(self._word, size))
        elif guess.test and not is_try:
            yield from self._as_a_test(guess.test)
        elif not is_try:
            yield from self._frequent(is_common=True)
            yield self._average()

    def _against(self) -> Iterator[Sentence]:
        word, known = self._word, self._now.known
        tiles = (Claim(letter, true=False) for letter in dict.fromkeys(word))
        if out := [tile for tile in tiles if known.giving(tile)]:
            said = ngettext("%(letters)s is already out.", "%(letters)s are already out.", len(out))
            yield self._say(said, Proved(out), Spelt(word, [each.denied() for each in out]))
        elif twice := [tile for tile in letter_claims(word) if tile.copies == 2]:
            said = _("%(word)s repeats %(letters)s, so it tests fewer letters.")
            yield self._say(said, Spelt(word, twice))
        else:
            yield from self._frequent(is_common=False)
        yield self._average()

    def _average(self) -> Sentence:
        if len(self._guess.groups) == 1:
            said = _("Every answer left gives %(word)s the same clue.")
            return self._say(said, self._left, *self._usually_left().claims)
        said = _("On average %(word)s cuts the answers from %(before)s to %(after)s.")
        return self._say(said, before=self._left, after=self._usually_left())

    def _frequent(self, *, is_common: bool) -> Iterator[Sentence]:
        now = self._now
        shares = {
            letter: (now.judge.sets.holding(letter) & now.left).bit_count() / now.size
            for letter in self._word
        }
        if is_common:
            some = [c for c, share in shares.items() if review_claims.COMMON <= share < 1]
            said = ngettext(
                "%(letters)s is common in the answers left.",
                "%(letters)s are common in the answers left.",
                len(some),
            )
        else:
            some = [c for c, share in shares.items() if share <= review_claims.RARE]
            said = ngettext(
                "Few or none of the answers left have %(letters)s.",
                "Each of %(letters)s is in few or none of the answers left.",
                len(some),
            )
        if some:
            yield self._say(said, review_claims.Frequency(self._word, some, is_common))

    def _as_a_test(self, test: readable.Test) -> Iterator[Sentence]:
        word = self._word
        match test:
            case readable.OneLetter(row):
                said = _(
                    "%(word)s changes one letter of %(other)s, so its counts are easy to read."
                )
                claim = review_claims.ChangesOneLetter(word, row)
                yield self._say(said, claim, other=self._played(row))
            case readable.FewInDoubt(row):
                yield from self._few_in_doubt(row)
            case readable.PartOfChoice(choice):
                yield facts.text([choice], self._lexicon.alphabet)
                has = [claim for claim in choice.claims if claim.holds(word)]
                lacks = [claim.denied() for claim in choice.claims if claim not in has]
                # Translators: both are one letter or a list, as in "FUMES tests S without T."
                said = _("%(word)s tests %(some)s without %(others)s.")
                yield self._say(said, some=self._spelt(has), others=self._spelt(lacks))
            case readable.NewLetters():
                said = _("%(word)s tests five new letters.")
                yield self._say(said, review_claims.NoLetterPlayed(word))
                yield self._average()

    def _few_in_doubt(self, row: int | None) -> Iterator[Sentence]:
        known, ours = self._now.known, letter_claims(self._word)
        theirs = letter_claims(self._now.rows[row - 1].word) if row else ()
        new, old = [c for c in ours if c not in theirs], [c for c in theirs if c not in ours]
        added, dropped = known.unsettled(new), known.unsettled(old)
        sure = sum(bool(known.giving(c)) for c in new) - sum(bool(known.giving(c)) for c in old)
        if known.needs_no_repeats([*new, *old]):
            yield no_repeats()
        claimed = Proved(known.certain), claims.Tests(self._word, row, added, dropped, sure)
        if not (added or dropped):
            said = _("%(word)s tests only where letters go, so its counts are easy to read.")
            yield self._say(said, *claimed)
        elif row:
            said = _(
                "Compared with %(other)s, %(word)s tests only %(letters)s, so its counts are easy "
                "to read."
            )
            yield self._say(
                said, *claimed, other=self._played(row), letters=self._of(added, dropped)
            )
        else:
            said = _("%(word)s tests only %(letters)s, so its counts are easy to read.")
            yield self._say(said, *claimed, letters=self._of(added))

    def _of(self, *tiles: list[Claim]) -> Sentence:
        letters = dict.fromkeys(tile.letter for some in tiles for tile in some)
        return Sentence(facts.letters(letters, self._lexicon.alphabet))

    def _spelt(self, tiles: list[Claim]) -> Sentence:
        return Sentence(self._of(tiles), [Spelt(self._word, tiles)])

    def _played(self, row: int) -> Sentence:
        word = self._now.rows[row - 1].word
        return Sentence(facts.shown(word, self._lexicon.alphabet), [claims.Played(row, word)])
