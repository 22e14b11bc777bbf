from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError

from games.dictionaries import changes, imports, letter_counts, reading
from games.dictionaries.report import ImportReport
from games.engine.alphabets import AlphabetError, from_letters
from games.management.commands import _importing
from games.management.commands._words import WordsCommand, language_code


class Command(WordsCommand):
    help = (
        "Makes a dictionary with the alphabet proposed from a file, imports the file as its "
        "answers, and switches it on: all or nothing."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", metavar="LANG", help="the code that browsers send: sv")
        parser.add_argument("name", metavar="NAME", help="in the language itself: Svenska")
        parser.add_argument(
            "--letters", help="the alphabet's letters, in order, in place of the proposed ones"
        )
        _importing.add_file_arguments(parser)

    def handle(self, *args: str, **given: Any) -> None:
        call_command("ensure_database")
        try:
            report = _add(given)
        except AlphabetError as error:
            problem = _importing.printable(str(error))
            raise CommandError(f"--letters: {problem} Nothing was changed.") from None
        except (reading.WordFileError, changes.EditRefused) as error:
            raise _importing.refusal(error) from None
        if given["verbosity"]:
            lines = chain(
                _importing.lines(report, in_full=given["verbosity"] > 1),
                _alphabet(report.reading),
                [f"{report.plan.dictionary} is switched on."],
            )
            self.emit(_importing.printable(line) + "\n" for line in lines)


def _add(given: dict[str, Any]) -> ImportReport:
    language, name = language_code(given["language"]), given["name"].strip()
    changes.check_new_dictionary(language=language, name=name)  # Before a long file is read.
    letters = given["letters"]
    alphabet = None if letters is None else from_letters(letters, language)
    file, choices = Path(given["file"]), _importing.choices(given)
    if alphabet:
        words = reading.read_path(file, alphabet, language=language, choices=choices)
    else:
        data = reading.contents_of(file)
        words = reading.read_proposing(data, name=file.name, language=language, choices=choices)
    return imports.add_dictionary(language=language, name=name, reading=words, source=file.name)


def _alphabet(words: reading.Reading) -> Iterator[str]:
    alphabet = words.alphabet
    counted = letter_counts.of_reading(words)
    yield f"Alphabet: {alphabet.letters}"
    yield f"Keyboard: {' / '.join(alphabet.key_rows)}"
    if alphabet.direction == "rtl":
        yield "Words run from right to left."
    yield "Words with each letter: " + ", ".join(f"{c} {n:,}" for c, n in counted.letters) + "."
    if counted.folded:
        yield "Folded: " + ", ".join(f"{char} to {to}" for char, to, _ in counted.folded) + "."
