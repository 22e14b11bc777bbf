import unicodedata

import pytest

from games.dictionaries.reading import SkipReason, WordFileError, read, read_path
from games.dictionaries.reading.files import MAX_FILE_BYTES

WORDS = ["plant", "crane", "slate", "abbey"]


def reading_of(content, name="list.txt", folding="plain"):
    data = content.encode() if isinstance(content, str) else content
    return read(data, name=name, folding=folding)


def words_of(content, name="list.txt"):
    return [entry.word for entry in reading_of(content, name).entries]


@pytest.mark.parametrize(
    "content",
    [
        "plant crane slate abbey",
        "plant, crane, slate, abbey",
        "plant,crane\nslate,abbey\n",
        "plant;crane,slate\nabbey",
        "plant crane\nslate abbey",
        "plant,\ncrane,\nslate,\nabbey",
        "plant\n\ncrane\nslate\nabbey",
        "“plant”\n‘crane’\n\u00a0slate\u200b\n'abbey'",
        '"plant\ncrane\nslate\nabbey',
        "# about words\nplant # green, leafy, thing\ncrane // large\nslate#stone\nabbey (house)",
        "1. plant\n2. crane\n3. slate\n4. abbey",
        "- plant\n- crane\n- slate\n- abbey",
        "plant: green thing\ncrane: large, white, bird\nslate: stone\nabbey: house",
        "plant a green thing\ncrane the bird\nslate grey stone\nabbey large old house",
        "plant 1,204\ncrane 90\nslate 8\nabbey 7",
        "1\tplant\t9\n2\tcrane\t8\n3\tslate\t7\n4\tabbey\t6",
        "plant,count\ncrane,count\nslate,mass\nabbey,count",
        "plant,TRUE\ncrane,FALSE\nslate,FALSE\nabbey,TRUE",
        "plant,pianta\ncrane,gru\nslate,ardesia\nabbey,abbazia",
        "WORDS\nplant\ncrane\nslate\nabbey",
        "woord\n\nplant\ncrane\nslate\nabbey",
        "palabra\nplant\ncrane\nslate\nabbey",
        "Fruit\n=====\nplant\ncrane\nslate\nabbey",
        "Dutch\nwoord\nplant\ncrane\nslate\nabbey",
        "Great words about house\nplant\ncrane\nslate\nabbey",
        "Words, sorted\nplant\ncrane\nslate\nabbey",
        "My great words\nplant crane slate abbey",
        "My great words\nplant,crane,slate,abbey",
        "words,count\nplant,4\ncrane,3\nslate,2\nabbey,1\nTotal,10",
        "Fruit\nrank;word;freq\n1;plant;1,5\n2;crane;1,4\n3;slate;1,3\n4;abbey;1,2",
        "#,word\n1,plant\n2,crane\n3,slate\n4,abbey",
        "thing,times\nplant,4\ncrane,3\nslate,2\nabbey,1",
        "word,synonym\nplant,shrub\ncrane,heron\nslate,stone\nabbey,house",
        "sep=;\nclass;word\nnoun;plant\nnoun;crane\nverb;slate\nnoun;abbey",
        'word,note\nplant,"a\ngreen\nthing"\ncrane,"x, y"\nslate,5" wide\nabbey,',
        f'word,note\nplant,"{"x" * 200_000}"\ncrane,\nslate,\nabbey,',
        "| word | count |\n|---|---|\n| plant | 1 |\n| crane | 2 |\n| slate | 3 |\n| abbey | 4 |",
        "4\n\tlegal\nplant/SM\ncrane/AB po:noun\nSlate\tst:stone\nabbey",
        '["plant", "crane", false, "slate", null, "abbey"]',
        '{"name": "Fruit", "words": ["plant", "crane", "slate", "abbey"]}',
        '[{"n": 1, "Word": "plant"}, {"word": "crane"}, {"word": "slate"}, {"word": "abbey"}]',
        '// saved today\n```json\n["plant", "crane", "slate", "abbey"]\n```',
        "plant,#DIV/0!\ncrane,3\nslate,2\nabbey,1",
        "#1,plant\n#2,crane\n#N/A,slate\n#4,abbey",
        '"plant" # about, right\n"crane"\n"slate"\n"abbey"',
        "Source,books\nTitle,Fruit\n\nword,count\nplant,4\ncrane,3\nslate,2\nabbey,1",
        "Fruit\nWORDS\nplant\ncrane\nslate\nabbey",
        "Spring 2024\nMade by A. Smith\n\nword count\nplant 4\ncrane 3\nslate 2\nabbey 1",
        "plant\tabout 12\ncrane\t9\nslate\t8\nabbey\t2",
        "Words: plant, crane, slate, abbey",
        '{"plant": 1, "crane": 1, "slate": 1, "abbey": 1}',
    ],
    ids=lambda content: content[:40],
)
def test_a_file_as_people_have_it_gives_the_clean_list(content):
    assert words_of(content) == WORDS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("words\nworld\nwould\nwrite", "words world would write"),
        ("words\nabbey\ncrane\nplant", "abbey crane plant"),
        ("word\nwords\nplant\ncrane", "words plant crane"),
        ("words,12\nplant,9", "words plant"),
        ("words,noun\nplant,noun\ncrane,verb", "words plant crane"),
        ("words,count,plant\ncrane,slate,abbey", "words count plant crane slate abbey"),
        ("plant\nword\ncrane\nslate", "plant crane slate"),
        ("plant\nice cream\ncrane\ngirls'\nslate", "plant crane slate"),
        ("word,count\nplant,4\ncrane,3\ntotal,2", "plant crane total"),
    ],
)
def test_only_what_the_file_shows_to_be_a_word_is_one(content, expected):
    assert words_of(content) == expected.split()


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_a_header_that_could_be_a_word_is_pointed_out(name):
    reading = reading_of("words\n" + "\n".join(WORDS), name)
    assert (reading.entries[0].word, "words" in reading.skipped_words) == ("plant", True)
    assert "“words” on line 1" in str(reading.notices[0])


def test_the_report_has_the_title_the_header_and_every_skipped_line():
    reading = reading_of(
        "My list\n\nword,role,spelling\nbaume,answer,Baumé\ncat,guess,\nab1de,,\nbaume,answer,\n"
        "baume,removed,\ncrane,maybe,\nslate,guess,stale\n,guess,\nplant,Never suggested,\n"
    )
    assert (reading.titles, reading.header) == ([(1, "My list")], (3, "word, role, spelling"))
    assert (reading.format, reading.encoding) == ("csv", "utf-8")
    assert list(reading.entries) == [
        ("baume", "Baumé", "answer", 4),
        ("plant", "plant", "never-suggested", 12),
    ]
    assert list(reading.skipped) == [
        (5, "cat", SkipReason.WRONG_LENGTH),
        (6, "ab1de", SkipReason.NOT_LETTERS),
        (7, "baume", SkipReason.DUPLICATE),
        (8, "baume, removed", SkipReason.CONFLICTING_ROLE),
        (9, "crane, maybe", SkipReason.UNKNOWN_ROLE),
        (10, "slate, stale", SkipReason.SPELLING_MISMATCH),
        (11, "guess", SkipReason.NO_WORD),
    ]
    assert reading.skipped[-2:] == list(reading.skipped)[-2:]
    assert reading.skipped.counts[SkipReason.DUPLICATE] == 1


def test_words_are_folded_before_their_letters_are_counted():
    reading = reading_of(unicodedata.normalize("NFD", "KÄSE\nBÄUME\n"), folding="german")
    assert list(reading.entries) == [("kaese", "käse", None, 1)]


def test_a_number_and_a_stray_slash_do_not_make_a_list_hunspell():
    assert words_of("06\nmiles/hour\n" + "plant\n" * 50) == ["plant"]


def test_one_very_long_line_loses_no_word():
    reading = reading_of(",".join(["plant", "banana"] * 20_000 + ["crane"]))
    assert [entry.word for entry in reading.entries] == ["plant", "crane"]
    assert reading.skipped.counts == {SkipReason.WRONG_LENGTH: 20_000, SkipReason.DUPLICATE: 19_999}


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (b"", "empty", "no words"),
        ("word,role,spelling\n", "empty", "no words"),
        ("count\n12\n7\n", "no-words", "Line 2"),
        ('{"title": "Fruit", "count": 3}', "json-shape", "no array"),
        ("cat\ndog\n", "no-words", "Line 1, “cat”"),
        ("plants,plant,3\ncrane,crane,2\nran,run,1", "ambiguous-columns", "columns 1, 2"),
        ("answers,guesses\nplant,crane\nslate,abbey", "ambiguous-columns", "line 1"),
        (b"%PDF-1.7\nplant\n", "unsupported-format", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "unsupported-format", ".xls"),
        ("<!DOCTYPE html>\nplant\n", "unsupported-format", "web page"),
        (bytes(range(256)), "unknown-encoding", "binary"),
        (b"plant\n\0\1crane", "binary", "binary"),
        ('["plant",\n"crane"', "bad-json", "line 2"),
        ("[" * 100_000, "json-shape", "too deeply"),
        ('{"answers": ["plant"], "guesses": ["crane"]}', "json-shape", "answers, guesses"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_refusal_names_its_cause(content, code, cause):
    with pytest.raises(WordFileError) as refusal:
        reading_of(content)
    assert refusal.value.code == code
    assert cause in str(refusal.value)


def test_a_path_is_read_or_refused_by_what_is_there(tmp_path):
    (tmp_path / "list").write_text("plant\n")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert read_path(tmp_path / "list", "plain").entries[0].word == "plant"
    for name, code in [("huge", "too-large"), ("missing", "not-found"), ("", "not-a-file")]:
        with pytest.raises(WordFileError) as refusal:
            read_path(tmp_path / name, "plain")
        assert refusal.value.code == code
