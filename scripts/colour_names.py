"""Derives the colour-blind palette's catalogues, which say blue and orange for green and yellow."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import polib  # type: ignore[import-untyped]

FOLDER = Path(__file__).resolve().parent.parent / "locale" / "colour-blind"
# These speak of the standard palette, whichever is in use.
ABOUT_PALETTES = re.compile(r"^Green and yellow$|\bblue\b")
_MARKUP = re.compile(r"(%\(\w+\)\w|<[^>]*>|\{\w*\})")


@dataclass
class Names:
    stems: str
    words: dict[str, str]

    def swap(self, text: str) -> str:
        """A word in capitals is one that was played, such as GREEN, and stays."""
        words = self.words | {old.capitalize(): new.capitalize() for old, new in self.words.items()}
        longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        pattern = rf"{_MARKUP.pattern}|\b(?:{longest_first})\b"
        return re.sub(pattern, lambda found: words.get(found[0], found[0]), text)

    def missed(self, text: str) -> set[str]:
        """The forms of green and yellow that `swap` would leave."""
        left = re.findall(r"\w+", _MARKUP.sub(" ", self.swap(text)))
        return {w.lower() for w in left if not w.isupper() and re.search(self.stems, w.lower())}


def by_language() -> dict[str, Names]:
    tables = tomllib.loads((FOLDER / "names.toml").read_text(encoding="utf-8"))
    return {language: Names(**table) for language, table in tables.items()}


def path(language: str) -> Path:
    """Where Django looks for the language that games/preferences.py calls `language`-x-blue."""
    return FOLDER / f"{language}_X-blue" / "LC_MESSAGES" / "django.mo"


def in_english(template: Path) -> polib.POFile:
    """The source's strings as a catalogue that translates each to itself."""
    catalogue = polib.pofile(str(template))
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: entry.msgid, 1: entry.msgid_plural}
        else:
            entry.msgstr = entry.msgid
    return catalogue


def derive(catalogue: polib.POFile, names: Names) -> tuple[polib.POFile, set[str]]:
    """The entries that change, and the forms of the two colours that `names` lacks."""
    derived, missed = polib.POFile(), set[str]()
    derived.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": catalogue.metadata["Plural-Forms"],
    }
    for entry in catalogue.translated_entries():
        texts = [entry.msgstr, *entry.msgstr_plural.values()]
        has_colour = re.search(names.stems, " ".join(texts).lower())
        if not has_colour or ABOUT_PALETTES.search(entry.msgid):
            continue
        missed.update(*map(names.missed, texts))
        swapped = polib.POEntry(
            msgctxt=entry.msgctxt,
            msgid=entry.msgid,
            msgid_plural=entry.msgid_plural,
            msgstr=names.swap(entry.msgstr),
            msgstr_plural={form: names.swap(text) for form, text in entry.msgstr_plural.items()},
        )
        derived.append(swapped)
    return derived, missed


def compile_to_mo(language: str, catalogue: polib.POFile) -> bool:
    """Says what names.toml lacks, and returns whether it lacks nothing."""
    names = by_language().get(language)
    if not names:
        print(f"  locale/colour-blind/names.toml needs a table [{language}]")
        return False
    derived, missed = derive(catalogue, names)
    path(language).parent.mkdir(parents=True, exist_ok=True)
    derived.save_as_mofile(str(path(language)))
    for word in sorted(missed):
        print(f"  locale/colour-blind/names.toml needs a colour in [{language}.words]: {word}")
    return not missed
