"""What `solve` and `benchmark_solver` share: choosing the game and its words."""

from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any, get_args

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from games.dictionaries.reading import Reading, WordFileError, read_path
from games.engine.rules import RULES, Rules
from games.engine.solver import Aim, EffortName, Options, Solver

if TYPE_CHECKING:
    from games.dictionaries.editions import Lexicon

_FILE_FOLDING = "plain"


class SolverCommand(BaseCommand):
    # The checks would load every page of the site, which takes longer than solving does.
    requires_system_checks = []
    default_aim: Aim

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", required=True, choices=RULES)
        parser.add_argument("--language", metavar="LANG", help="a dictionary's code (default: en)")
        parser.add_argument("--answers", metavar="FILE", help="in place of a language: the answers")
        parser.add_argument("--guesses", metavar="FILE", help="with --answers: the accepted words")
        parser.add_argument(
            "--aim", choices=get_args(Aim), default=self.default_aim, help="default: %(default)s"
        )
        parser.add_argument(
            "--effort", choices=get_args(EffortName), default="live", help="default: %(default)s"
        )
        parser.add_argument("--hard", action="store_true", help="each guess must fit every clue")

    def load(self, given: dict[str, Any]) -> tuple[Solver, Options]:
        rules = RULES[given["game"]]
        options = Options(aim=given["aim"], effort=given["effort"], hard=given["hard"])
        if given["answers"] is None and given["guesses"] is None:
            # Imported here, so that word files need neither models nor a database.
            from games.coach import solvers

            lexicon = lexicon_of(given["language"] or "en")
            return solvers.for_edition(rules, lexicon.digest), options
        if given["language"]:
            raise CommandError("Give either --language or --answers and --guesses, not both.")
        if given["answers"] is None or given["guesses"] is None:
            raise CommandError("--answers and --guesses go together: give both files.")
        return self._from_files(rules, given["answers"], given["guesses"]), options

    def _from_files(self, rules: Rules, answers_path: str, guesses_path: str) -> Solver:
        listed = list(self._read("--answers", answers_path).entries)
        entries = [*listed, *self._read("--guesses", guesses_path).entries]
        # A file from `export_words --csv` gives each word a role.
        barred = {entry.word for entry in entries if entry.role in {"never-suggested", "removed"}}
        answers = {entry.word for entry in listed if entry.role != "guess"} - barred
        if not answers:
            raise CommandError(f"--answers: no word in {answers_path} has the role of an answer.")
        return Solver(rules, answers, {entry.word for entry in entries} - barred)

    def _read(self, option: str, path: str) -> Reading:
        try:
            reading = read_path(path, _FILE_FOLDING)
        except WordFileError as error:
            # These commands have no options for the choices that the message offers.
            remedy = " Here, give a file with one word on each line." if error.outline else ""
            raise CommandError(f"{option}: {error}{remedy}") from None
        if reading.skipped:
            first = reading.skipped[0]
            self.stderr.write(
                f"{path}: skipped {len(reading.skipped):,}, starting with {first.text!r} "
                f"on line {first.line} ({first.reason.label})."
            )
        return reading


def lexicon_of(language: str) -> "Lexicon":
    from games.dictionaries import editions
    from games.models import Dictionary

    call_command("ensure_database")
    try:
        lexicon = editions.current(language.lower())
    except Dictionary.DoesNotExist:
        known = ", ".join(sorted(Dictionary.objects.values_list("language", flat=True)))
        raise CommandError(
            f"There is no dictionary for {language!r}. Choose from {known}."
        ) from None
    if not lexicon.answers:
        raise CommandError(f"The dictionary for {language!r} has no answers yet.")
    return lexicon
