"""The command line of scripts/build-dictionaries."""

import argparse
import sys
from pathlib import Path

from scripts.wordlists import continental, definitions
from scripts.wordlists.curation import CurationError, Folder
from scripts.wordlists.english import ENGLISH

WORDS = Path(__file__).resolve().parents[2] / "fixtures" / "words"
RECIPES = {"en": ENGLISH, **continental.recipes()}


def main() -> None:
    languages = _chosen_languages()
    missing = [name for language in languages for name in RECIPES[language].missing_packages()]
    if missing:
        sys.exit(f"Source packages are missing. Run: sudo apt-get install {' '.join(missing)}")
    try:
        for language in languages:
            _build(language)
    except CurationError as error:
        sys.exit(str(error))


def _chosen_languages() -> list[str]:
    known = ", ".join(RECIPES)
    parser = argparse.ArgumentParser(
        prog="scripts/build-dictionaries", description="Rebuild the word lists in fixtures/words."
    )
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help=f"{known} (default: all)")
    languages: list[str] = parser.parse_args().languages
    if unknown := [language for language in languages if language not in RECIPES]:
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {known}")
    return list(dict.fromkeys(languages or RECIPES))


def _build(language: str) -> None:
    folder = Folder(WORDS / language)
    answers, guesses = folder.curate(RECIPES[language].draft(folder.alphabet))
    everyday = folder.everyday(answers)
    if language == "en":
        defined = definitions.define(answers, folder.path / "senses.txt")
        folder.write("definitions.txt", {word: f"{word}\t{line}" for word, line in defined.items()})
        print(f"en: {len(defined):,} definitions")
    folder.write("answers.txt", answers)
    folder.write("everyday.txt", everyday)
    folder.write("guesses.txt", guesses)
    counts = f"{len(answers):,} answers ({len(everyday):,} everyday)"
    print(f"{language}: {counts}, {len(guesses):,} accepted words")


if __name__ == "__main__":
    main()
