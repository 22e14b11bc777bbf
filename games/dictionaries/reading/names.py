"""What people call their columns and lists, in many languages."""

import re

from games.dictionaries.reading.results import MARKS, ROLES
from games.engine.alphabets import A_TO_Z


def key(cell: str) -> str:
    """A name without its case and accents. It need not be in the dictionary's alphabet."""
    return A_TO_Z.fold(cell[:60]).replace("ς", "σ").strip(" :*_#")


def _names(text: str) -> frozenset[str]:
    return frozenset(map(key, text.split()))


WORD = _names(
    "word words woord woorden wort worter woerter worte mot mots palabra palabras parola parole "
    "palavra palavras wordlist woordenlijst wortliste ord sana sanat słowo słowa slovo slova szó "
    "kelime kelimeler sözcük слово слова λέξη λέξεις מילה מילים كلمة كلمات"
)
# Names of the word column only where there is none of the above.
WORD_FALLBACK = _names(
    "lemma lemmas lemme lema term terms terme termo termine termino begriff entry entries token "
    "text headword answer answers guess guesses solution solutions name vocabulary"
)
TITLE = _names(
    "title titel titre titolo titulo list lists liste lista lijst names items sheet table dutch "
    "english italian spanish french german portuguese dictionary header"
)
FREQUENCY = _names(
    "count counts freq frequency frequence frequenz frequenza frecuencia frequencia frequentie "
    "haufigkeit anzahl aantal zipf occurrences frekvens antal sıklık частота συχνότητα שכיחות"
)
RANK = _names("rank rang rango")
# Numbers that say nothing of how common a word is.
NO_MEASURE = _names("id index no nr length date level")
OTHER_COLUMN = (FREQUENCY | RANK | NO_MEASURE) | _names(
    "role spelling mark n number score weight pos type class category tag tags label note notes "
    "comment comments definition meaning translation source language lang value total usage speech "
    "перевод значение"
)
# Values of a column that describes words, though they are words themselves.
LABEL = frozenset(ROLES) | _names(
    "noun nouns verb verbs adj adjective adv adverb pronoun prep preposition conj det n v nom "
    "verbe nomen verbo nome sustantivo sostantivo substantiv count mass plural singular true false "
    "yes no common rare everyday ordinary"
)
MISSING = _names("na n/a nan null none unknown inf infinity - ?") | {"#n/a"}


def _parts(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", key(cell))


def word_rank(cell: str) -> int:
    """How surely a header cell names the word column: 0 for not at all, up to 3."""
    name, parts = key(cell), set(_parts(cell))
    if name in WORD:
        return 3
    if parts & WORD and not parts & OTHER_COLUMN:
        return 2
    return 1 if name in WORD_FALLBACK else 0


def is_column_name(cell: str) -> bool:
    parts = _parts(cell)
    known = any(part in WORD or part in WORD_FALLBACK or part in OTHER_COLUMN for part in parts)
    return cell == "#" or (known and len(parts) <= 4)


def is_among(cell: str, known: frozenset[str]) -> bool:
    return not known.isdisjoint(_parts(cell))


def is_list_name(cell: str) -> bool:
    return word_rank(cell) > 0 or key(cell) in TITLE


def role(cell: str) -> str | None:
    return _ROLES.get(cell) or _ROLES.get(re.sub(r"[\s_‐-―-]+", "-", key(cell)))


def mark(cell: str) -> str | None:
    return _MARKS.get(cell) or _MARKS.get(key(cell))


_MARKS = {name: name for name in MARKS}
_ROLES = {name: name for name in ROLES} | {"guess-only": "guess"}
