"""What people call their columns and lists, and what else is known of each language."""

import re
import tomllib
from pathlib import Path

from games.dictionaries.reading.results import MARKS, ROLES
from games.engine.alphabets import A_TO_Z

_FACTS = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))


def fact(name: str, language: str) -> str:
    """From a table of languages.toml, for a code such as sv or pt-br. It may be empty."""
    by_code = {code: value for codes, value in _FACTS[name].items() for code in codes.split()}
    return str(by_code.get(language) or by_code.get(language.partition("-")[0], ""))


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
_TERM = _names(
    "lemma lemmas lemme lema term terms terme termo termine termino begriff entry entries token "
    "text headword answer answers guess guesses solution solutions name vocabulary"
)
_TITLE = _names(
    "title titel titre titolo titulo list lists liste lista lijst names items header spellings "
    "glossary keywords vokabeln vocabulaire vocabulario"
)
LANGUAGE = _names(" ".join(_FACTS["names"].values()))
FREQUENCY = _names(
    "count counts freq frequency frequence frequenz frequenza frecuencia frequencia frequentie "
    "haufigkeit anzahl aantal zipf occurrences frekvens antal sıklık частота συχνότητα שכיחות"
)
RANK = _names("rank rang rango")
NO_FREQUENCY = _names("id index no nr length date level")
DEFINITION = _names(
    "meaning meanings definition definitions bedeutung betekenis definitie signification "
    "significado significato definición definizione definição definisjon betydelse betydning "
    "znaczenie definicja význam definice значение значення определение ορισμός"
)
MEANING = DEFINITION | _names(
    "translation übersetzung traduction traducción traduzione tradução vertaling översättning "
    "oversættelse oversettelse tłumaczenie překlad çeviri anlam перевод переклад μετάφραση clue"
)
OTHER = (FREQUENCY | RANK | NO_FREQUENCY) | _names(
    "role spelling mark n number score weight pos type class category tag tags label note notes "
    "comment comments source language lang value total usage speech plural example"
)
MISSING = _names("na n/a nan null none unknown inf infinity - ?") | {"#n/a"}
# Values of a column that describes words, though they are words themselves.
LABEL = (MISSING | {*ROLES, *MARKS}) | _names(
    "noun nouns verb verbs adj adjective adv adverb pronoun prep preposition conj det n v nom "
    "verbe nomen verbo nome sustantivo sostantivo substantiv count mass plural singular true false "
    "yes no common"
)
ARTICLE = _names("the der die das le la les el los las il lo un une una ein eine het een en ett")
# What a worksheet asks for, or states, above its list.
FORM_LABEL = _names("name date class topic theme unit subject datum klasse thema nom nombre tema")
_COLUMN = WORD | _TERM | LANGUAGE | MEANING | OTHER
_ROLES = {name: name for name in ROLES} | {"guess-only": "guess"}


def is_among(cell: str, known: frozenset[str]) -> bool:
    """Whether a name of a word or two has one of these in it."""
    return len(cell.split()) < 3 and not known.isdisjoint(re.findall(r"[^\W\d_]+", key(cell)))


def word_rank(cell: str) -> int:
    """How surely a header cell names the word column: 0 for not at all, up to 3."""
    if key(cell) in WORD:
        return 3
    return 2 if is_among(cell, WORD) and not is_among(cell, OTHER) else int(key(cell) in _TERM)


def is_column_name(cell: str) -> bool:
    return cell == "#" or is_among(cell, _COLUMN)


def is_list_name(cell: str) -> bool:
    return word_rank(cell) > 0 or key(cell) in _TITLE | LANGUAGE


def role(cell: str) -> str | None:
    return _ROLES.get(cell) or _ROLES.get(re.sub(r"[\s_‐-―-]+", "-", key(cell)))


def mark(cell: str) -> str | None:
    return cell if cell in MARKS else key(cell) if key(cell) in MARKS else None
