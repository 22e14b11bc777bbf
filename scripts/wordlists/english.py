"""English, from SCOWL, whose files are graded from 10 (commonest words) to 95."""

from pathlib import Path

from games.engine.alphabets import Alphabet
from scripts.wordlists import wordnet
from scripts.wordlists.recipe import Draft, Recipe, lower_case, playable, read_words, zipf

SCOWL = Path("/usr/share/dict/scowl")
AMERICAN = ("english", "american")
EVERY_SPELLING = (
    *AMERICAN,
    *("variant_1", "variant_2", "variant_3"),
    *("british", "british_z", "british_variant_1", "british_variant_2"),
    *("canadian", "canadian_variant_1", "canadian_variant_2"),
    *("australian", "australian_variant_1", "australian_variant_2"),
)


def draft(alphabet: Alphabet) -> Draft:
    common = _scowl(AMERICAN, up_to=50)
    answers = {
        word
        for word in playable(common, alphabet)
        if zipf(word, "en") >= 1.3 and not _is_s_form(word, common)
    }
    rare = playable(_scowl(EVERY_SPELLING, up_to=80), alphabet)
    guesses = playable(_scowl(EVERY_SPELLING, up_to=70), alphabet) | set(filter(_is_in_use, rare))
    return Draft(answers, guesses)


def _scowl(spellings: tuple[str, ...], up_to: int) -> set[str]:
    return lower_case(
        word
        for spelling in spellings
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= up_to
        for word in read_words(path)
    )


def _is_s_form(word: str, words: set[str]) -> bool:
    if not word.endswith("s") or word.endswith("ss"):
        return False
    stems = {word[:-1]}
    if word.endswith(("ses", "xes", "zes", "hes", "oes")):
        stems.add(word[:-2])
    if word.endswith("ies"):
        stems.add(word[:-3] + "y")
    return not stems.isdisjoint(words)


def _is_in_use(word: str) -> bool:
    return zipf(word, "en") > 0 or (word.endswith("s") and zipf(word[:-1], "en") >= 1.5)


ENGLISH = Recipe(
    draft, {"scowl": SCOWL / "english-words.10", "wordnet-base": wordnet.FOLDER / "data.noun"}
)
