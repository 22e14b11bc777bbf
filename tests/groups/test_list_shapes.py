"""Lists as teachers write them. In a case, ` / ` is a new line and ⇥ a tab."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.dictionaries import shipped
from games.dictionaries.editions import Lexicon
from games.dictionaries.reading.shapes import Shape
from games.groups.lists.table import Table, fields_for

# What LibreOffice 7.4 put on the X clipboard as UTF8_STRING.
CLIPBOARD = json.loads(Path(__file__).with_name("libreoffice_clipboard.json").read_text("utf-8"))


@cache
def lexicon(language="en"):
    alphabet = shipped.find(language).alphabet
    return Lexicon("", language, "", alphabet, (), (), frozenset(), frozenset(), {})


def table(text, language="en", **fields):
    return Table(text.replace(" / ", "\n").replace("⇥", "\t"), lexicon(language), fields)


def taken(*arguments, **fields):
    words = table(*arguments, **fields).words
    return " | ".join("=".join(filter(None, (word.marked, word.meaning))) for word in words)


@pytest.mark.parametrize(
    "text",
    [
        "cat\r\nHORSE\r\n\r\n Tiger \r\n",
        "cat, horse, tiger.",
        "cat;horse / tiger",
        "cat, / horse, / tiger",
        "1. cat / 2) horse / 3 tiger",
        "1.cat 2.horse 3.tiger",
        "1. cat, 2. horse, 3. tiger",
        "1 - cat / 2 - horse / 3 - tiger",
        "a) cat / b) horse / c) tiger",
        "• cat / - horse / * “tiger”",
        "● cat / ☐ horse / ➢ tiger",
        "o⇥cat / o⇥horse / \uf0b7⇥tiger",
        "🐱 cat / - [ ] horse / **tiger**",
        "1⇥cat / 2⇥horse / 3⇥tiger",
        "1.⇥cat / 2.⇥horse / 3.⇥tiger",
        "1,cat / 2,horse / 3,tiger",
        "cat⇥12 / horse⇥7 / tiger⇥3",
        "cat 9120 / horse 8455 / tiger 7301",
        "cat⇥horse⇥tiger",
        "Words / cat / horse / tiger",
        "Animals: / cat / horse / tiger",
        "Animals /  / cat / horse / tiger",
        "Spelling words / Week 3 / Cat / Horse / Tiger",
        "# Animals / - cat / - horse / - tiger",
        "Week 3: cat, horse, tiger",
        "Monday: cat, horse, tiger",
        "Week 1: cat, horse / Week 2: tiger",
        "No⇥Word / 1⇥cat / 2⇥horse / 3⇥tiger",
        "Name: ____ / Date: ____ / Topic: Space / 1. cat / 2. horse / 3. tiger",
        "Name ______  Date ______ / 1. cat ________ / 2. horse ________ / 3. tiger ________",
        "Pets / 1. cat / 2. horse / Challenge word / 3. tiger / Test on Friday",
        "Learn these for Friday, please. / cat / horse / tiger",
        "Spellings / Cat / Horse / Tiger",
        "1.- cat / 1.2 horse / ③ tiger",
        "1. cat⇥3. tiger / 2. horse",
        "cat (n.) / horse (noun) / tiger [C]",
    ],
)
def test_words_are_taken_as_they_come(text):
    assert taken(text) == "cat | horse | tiger"


@pytest.mark.parametrize(
    "text",
    [
        "cat - it purrs, softly / horse - Pferd",
        "1. Cat: it purrs, softly / 2. Horse = Pferd",
        "cat – it purrs, softly / horse—Pferd",
        "cat (it purrs, softly), horse (Pferd)",
        "cat⇥it purrs, softly / horse⇥Pferd",
        'cat⇥"it purrs, / softly" / horse⇥Pferd',
        "⇥cat⇥it purrs, softly / ⇥horse⇥Pferd",
        "cat;it purrs, softly / horse;Pferd",
        "cat      it purrs, softly / horse    Pferd",
        "•⇥cat – it purrs, softly / •⇥horse – Pferd",
        "1. cat (noun) – it purrs, softly / 2. horse (n.): Pferd",
        "cat /kæt/ n. – it purrs, softly / horse /hɔːs/ n. – Pferd",
        "English;German / cat;it purrs, softly / horse;Pferd",
        "German;English / it purrs, softly;cat / Pferd;horse",
        'word,meaning / cat,"it purrs, softly" / horse,Pferd',
        "sep=; / cat;it purrs, softly / horse;Pferd",
        "Spelling / Meaning⇥Level⇥Word / it purrs, softly⇥A⇥cat / Pferd⇥B⇥horse",
        "#⇥Term⇥Definition / 1⇥cat⇥it purrs, softly / 2⇥horse⇥Pferd",
        "cat⇥noun⇥it purrs, softly / horse⇥noun⇥Pferd",
        "| Word | Meaning | / |---|---| / | cat | it purrs, softly | / | horse | Pferd |",
        "Unit 4 - Animals / cat - it purrs, softly / horse - Pferd",
        "Our pets / cat - it purrs, softly / horse - Pferd",
        "Topic: Pets / cat - it purrs, softly / horse - Pferd",
        "1. cat / it purrs, softly / 2. horse / Pferd",
        "Word / Type / Meaning / cat / noun / it purrs, softly / horse /  / Pferd",
    ],
)
def test_a_meaning_stays_with_its_word(text):
    assert taken(text) == "cat=it purrs, softly | horse=Pferd"


ANKI = "#notetype column:1 / #deck column:2 / Basic⇥Animals⇥horse⇥it neighs"
CASES = {
    "environment / herbivore / food chain / x-ray / cold-blooded": (
        "environment | herbivore | food chain | x-ray | cold-blooded"
    ),
    "polar bear / sea lion / killer whale": "polar bear | sea lion | killer whale",
    "polar bear, sea lion, killer whale": "polar bear | sea lion | killer whale",
    "horse,Pferd / cloud,Wolke / table,Tisch": "horse=Pferd | cloud=Wolke | table=Tisch",
    "dog, perro / cat, gato / cow, vaca": "dog=perro | cat=gato | cow=vaca",
    "dog-Hund / cat-Katze / cow-Kuh": "dog=Hund | cat=Katze | cow=Kuh",
    "dog / Hund / cat / Katze / cow / Kuh": "dog=Hund | cat=Katze | cow=Kuh",
    "cat, dog, horse, sheep": "cat | dog | horse | sheep",
    "cat, dog / horse, sheep": "cat | dog | horse | sheep",
    "cat, word, dog / fish, bird, cow": "cat | word | dog | fish | bird | cow",
    "English;Spanish / dog;perro / cat;gato": "dog=perro | cat=gato",
    "Deutsch;Englisch;Plural / Hund;dog;dogs / Maus;mouse;mice": "dog=Hund | mouse=Maus",
    "3. orbit – to travel around (a planet or star)": "orbit=to travel around (a planet or star)",
    "1. sun (noun) – the star / 2. cat (n.): it purrs": "sun=the star | cat=it purrs",
    "sun – a star; very hot / moon – a rock; quite cold": (
        "sun=a star; very hot | moon=a rock; quite cold"
    ),
    "1. sun⇥4. comet / 2. moon⇥5. star": "sun | moon | comet | star",
    ANKI: "horse=it neighs",
    f"{ANKI} / Basic⇥Animals⇥cow⇥it moos / Basic⇥Animals⇥cat⇥it purrs": (
        "horse=it neighs | cow=it moos | cat=it purrs"
    ),
    "#html:true / <b>horse</b>⇥it&nbsp;neighs": "horse=it neighs",
    "horse⇥<b>it</b>&nbsp;neighs": "horse=<b>it</b>&nbsp;neighs",
    "cat / dog - it barks, loudly / cow": "cat | dog=it barks, loudly | cow",
    "cat, a pet, often / dog, a friend": "cat=a pet, often | dog=a friend",
    "yes - 1 / true - / false - 0": "yes=1 | true | false=0",
    "noun⇥a naming word / verb⇥a doing word": "noun=a naming word | verb=a doing word",
    "cat – the ___ purrs / dog – the ___ barks": "cat=the ___ purrs | dog=the ___ barks",
    "it goes round the sun = planet / it has a long tail = comet": (
        "planet=it goes round the sun | comet=it has a long tail"
    ),
    "don’t / o'clock / mother-in-law / it": "don't | o'clock | mother-in-law | it",
    "name / date / class / word": "name | date | class | word",
    "great white shark / giant sea turtle": "great white shark | giant sea turtle",
    "cat / a lot of / dog / in front of": "cat | a lot of | dog | in front of",
    "English / French / German / Polish": "english | french | german | polish",
    "Nouns / cat / dog /  / Verbs / run / jump": "cat | dog | run | jump",
    "Key word⇥What it means / cat⇥a pet": "cat=a pet",
    "cat/Katze / dog/Hund / cow/Kuh": "cat=Katze | dog=Hund | cow=Kuh",
    "go, went - gehen / see, saw - sehen / put - legen": "put=legen",
    "melting when ice turns to water / freezing when water turns to ice": (
        "melting=when ice turns to water | freezing=when water turns to ice"
    ),
    "```csv / Word,Meaning / cat,a pet / ```": "cat=a pet",
    "Word,Meaning": "",
    "Meaning / it goes round a bright star / a rock with a long tail": "",
    "meaning / reading / writing": "meaning | reading | writing",
    "red blood cell": "red blood cell",
    "plant crane audio": "plant | crane | audio",
    "cat horse tiger elephant": "cat | horse | tiger | elephant",
    "to get up / to go out / to look after": "to get up | to go out | to look after",
}


@pytest.mark.parametrize("text", CASES)
def test_one_shape_is_proposed_for_the_whole_list(text):
    assert taken(text) == CASES[text]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "der Hund / die Katze / das Pferd", "der hund | die katze | das pferd"),
        ("de", "der Hund - dog / die Katze - cat", "der hund=dog | die katze=cat"),
        ("de", "der Hund, -e – dog / die Katze, -n – cat", "der hund=dog | die katze=cat"),
        ("de", "der⇥Hund⇥dog / die⇥Katze⇥cat", "hund=dog | katze=cat"),
        ("fr", "laver [qch]⇥to wash / nager⇥to swim", "laver=to wash | nager=to swim"),
        ("fr", "l’école : school / un(e) ami(e) : friend", "l'ecole=school | un ami=friend"),
        ("es", "¿Qué tal? = How are you? / el niño = boy", "que tal=How are you? | el niño=boy"),
        ("pt", "o gato / a casa", "o gato | a casa"),
        ("ru", "dog — собака / cat — кошка", "собака=dog | кошка=cat"),
    ],
)
def test_in_other_languages(language, text, expected):
    assert taken(text, language) == expected


@pytest.mark.parametrize("name", CLIPBOARD)
def test_what_libreoffice_copies(name):
    meanings = {
        "calc-column": ["", "", ""],
        "calc-quotes-and-breaks": [
            'a "white" hunter',
            '"it sees" bones, not skin',
            'on the 12" dial',
        ],
    }.get(name, ["a white hunter", "it sees bones, not skin", "on the hour"])
    words = table(CLIPBOARD[name]).words
    assert [word.marked for word in words] == ["polar bear", "x-ray", "o'clock"]
    assert [word.meaning for word in words] == meanings


def test_headings_are_shown_as_left_out():
    found = table("Name: ____ / Topic: Space / English;Spanish / 1. sun;sol / 2. moon;luna")
    assert [(row.text, row.reason) for row in found.left_out] == [
        ("Name: ____", "A heading"),
        ("Topic: Space", "A heading"),
        ("English", "A heading"),
    ]
    assert found.title == "Topic: Space"


@pytest.mark.parametrize("name", [name for name in CLIPBOARD if "week 3" in CLIPBOARD[name]])
def test_a_title_with_a_comma_names_the_list(name):
    assert table(CLIPBOARD[name]).title == "Science words, week 3"


def test_the_host_changes_the_shape_and_the_columns():
    assert taken("polar bear / sea lion", shape="spaced-run") == "polar | bear | sea | lion"
    assert taken("polar bear / sea lion", shape="first-word") == "polar=bear | sea=lion"
    assert taken("dog / perro / cat / gato", shape="stacked") == "dog=perro | cat=gato"
    assert taken("dog,perro / cat,gato", shape="run") == "dog | perro | cat | gato"
    text = "Deutsch;Englisch;Plural / Hund;dog;dogs"
    assert taken(text, word_column="0") == "hund=dog"
    assert taken(text, word_column="2", meaning_column="-1") == "dogs"
    assert taken(text, shape="none", word_column="9", meaning_column="x") == "dog=Hund"


TEXT = st.text('abé 1.,;:-_()"\t\n\r#•|/')


@given(TEXT, st.sampled_from(["", *Shape]))
@settings(max_examples=200)
def test_any_text_is_read_in_any_shape(text, shape):
    found = Table(text, lexicon(), {"shape": shape})
    assert all(row.word or row.reason for row in found.rows)
    assert len({row.key for row in found.rows}) == len(found.rows)


WORDS = st.sampled_from(["Word", "English", "Name", "polar bear", "x-ray", "shit", "der", "Words"])
MEANINGS = TEXT.map(lambda text: " ".join(text.split())) | WORDS


@given(st.dictionaries(WORDS, MEANINGS, min_size=1))
@settings(max_examples=200)
def test_a_saved_list_comes_back_exactly(entries):
    fields = fields_for([*entries.items()], lexicon())
    assert Table(fields["words"], lexicon(), fields).entries == [*entries.items()]
