"""Words of any length that may offend, for a host's own lists and for nicknames."""

import re
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from games.dictionaries.editions import Lexicon
from games.engine.alphabets import Alphabet

_FILES = ("offensive.txt", "offensive-other.txt")


def may_offend(text: str, lexicon: Lexicon) -> bool:
    """Whether the text, or a whole word of it, is offensive. Scunthorpe only contains one."""
    words = re.findall(r"[^\W\d_]+", lexicon.fold(text))
    listed = _listed(settings.WORDS_DIR / lexicon.language.partition("-")[0], lexicon.alphabet)
    # The dictionary rules on its own words, so that its editors can add one or clear one.
    return any(
        lexicon.may_offend(word) if word in lexicon.accepted else word in listed
        for word in {*words, "".join(words)}
    )


@lru_cache(maxsize=64)
def _listed(folder: Path, alphabet: Alphabet) -> frozenset[str]:
    paths = [folder / name for name in _FILES if (folder / name).exists()]
    spellings = (word for path in paths for word in path.read_text(encoding="utf-8").split())
    return frozenset(map(alphabet.fold, spellings))
