"""Joins the modules that a page always loads into one file, when static files are collected.

That saves a first visit a tenth of its bytes, and a round trip for each level of imports. The
modules of a bundle share one scope, so their top-level names must differ.
"""

import re
from collections import Counter
from collections.abc import Mapping

from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage

Found = dict[str, tuple[Storage, str]]

# Each takes in all that it imports, except what an earlier one has.
ENTRIES = ("site.js", "board.js")
# Pages with no board use this too. It holds no state, so they get a copy of their own.
COPIED = {"alphabet.js"}

_IMPORT = re.compile(r'^import\s(?:\{([^}]*)\}\sfrom\s)?"\./([\w-]+\.js)";\n', re.MULTILINE)
_DECLARED = re.compile(
    r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+|\{.*?\}|\[.*?\])", re.MULTILINE
)


def collectable(found: Found) -> Found:
    """What `collectstatic` has found, with our scripts replaced by their joined versions."""
    sources = {}
    for name, (storage, path) in found.items():
        if name.startswith("js/"):
            with storage.open(path) as file:
                sources[name.removeprefix("js/")] = file.read().decode().replace("\r\n", "\n")
    memory = InMemoryStorage()
    names = [memory.save(f"js/{n}", ContentFile(t.encode())) for n, t in join(sources).items()]
    return found | {name: (memory, name) for name in names}


def join(sources: Mapping[str, str]) -> dict[str, str]:
    """Scripts by file name, as they are to be served. A bundle has its entry's name."""
    homes: dict[str, str] = {}
    served = dict(sources)
    for entry in ENTRIES:
        members = _gather(entry, sources, seen=set(homes))
        homes |= dict.fromkeys(members, entry)
        served[entry] = _bundle({name: sources[name] for name in members})

    def redirect(found: re.Match[str]) -> str:
        name = found[2]
        return found[0] if name in COPIED else found[0].replace(name, homes.get(name, name))

    return {name: _IMPORT.sub(redirect, text) for name, text in served.items()}


def _gather(name: str, sources: Mapping[str, str], *, seen: set[str]) -> list[str]:
    """A module after all that it imports, which is the order in which a browser runs them."""
    if name in seen:
        return []
    seen.add(name)
    imported = [other for _, other in _IMPORT.findall(sources[name])]
    return [each for other in imported for each in _gather(other, sources, seen=seen)] + [name]


def _bundle(members: Mapping[str, str]) -> str:
    whole = "".join(members.values())
    outside = {
        name: other
        for names, other in _IMPORT.findall(whole)
        for name in re.findall(r"\w+", names)
        if other not in members
    }
    declared = [re.findall(r"(\w+)\b(?!:)", names) for names in _DECLARED.findall(whole)]
    counts = Counter([*outside, *(name for names in declared for name in names)])
    if twice := [name for name, count in counts.items() if count > 1]:
        raise ValueError(f"Rename {', '.join(twice)}: two of {', '.join(members)} declare it.")
    imports = "".join(
        f'import {{{",".join(n for n in outside if outside[n] == other)}}} from "./{other}";\n'
        for other in dict.fromkeys(outside.values())
    )
    return imports + _IMPORT.sub("", whole)
