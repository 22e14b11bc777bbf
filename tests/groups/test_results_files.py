import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from games.groups import workbook
from tests.groups.people import Person


def table(response, delimiter=","):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter))


def sheets(host, query=""):
    response = host.get(f"{host.link}results.xlsx{query}")
    book = CalamineWorkbook.from_filelike(io.BytesIO(response.content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


@pytest.fixture
def host(english):
    """Of a round with no help, which is scored in guesses."""
    host = Person().make("plant\nzorro\ncat")
    ann, _bob = Person().join(host, "Ann"), Person().join(host, "Bob")
    ann.solve(2, 0)
    ann.next_game()
    host.ann = ann
    return host


def test_the_csv_has_every_member_and_word(host):
    head, *rows = table(host.get(f"{host.link}results.csv"))
    assert head[4:6] == ["Round 1, word 1: PLANT", "Round 1, word 2: ZORRO"]
    assert rows == [
        ["Ann", "1", "7.00", "2", "2", "Lost", "Under way"],
        ["Bob", "", "", "0", "", "", ""],
    ]
    german = host.get(f"{host.link}results.csv", headers={"Accept-Language": "de"})
    assert table(german, ";")[1][:3] == ["Ann", "1", "7,00"]


def test_the_workbook_is_offered_first_and_has_numbers(host):
    page = host.get(f"{host.link}host/").text
    assert page.index("results.xlsx") < page.index("results.csv")
    assert sheets(host) == {
        "Round 1": [
            ["Nickname", "Rank", "Score", "Words played", "PLANT", "ZORRO", "CAT"],
            ["Ann", 1, 7, 2, 2, "Lost", "Under way"],
            ["Bob", "", "", 0, "", "", ""],
        ]
    }


def test_with_a_round_in_points_all_rounds_add_up_in_points(host):
    host.ann.solve(1)
    host.new_round("plant - it grows\nzorro - a fox")
    host.ann.solve(2, 0)
    book = sheets(host)
    assert list(book) == ["All rounds", "Round 2", "Round 1"]
    assert book["All rounds"][:2] == [
        ["Nickname", "Rank", "Points", "Words played", "Round 1", "Round 2"],
        ["Ann", 1, 24, 5, 19, 5],
    ]
    assert book["Round 2"][1] == ["Ann", 1, 5, 2, 5, 0]
    assert sheets(host, "?round=1") == {"Round 1": book["Round 1"]}
    assert book["Round 1"][1] == ["Ann", 1, 5, 3, 2, "Lost", 1]
    assert ",".join(table(host.get(f"{host.link}results.csv"))[1]) == "Ann,1,24,5,9,0,10,5,0"
    assert host.standings("overall")[0] == ("Ann", 1, "24")


def test_a_workbook_has_no_word_that_the_host_has_yet_to_play(english):
    host = Person().make(size=2)
    played = host.solve(1)
    assert sheets(host)["Round 1"][0][4:] == [played.secret.upper(), "Word 2"]


def test_only_the_latest_rounds_have_a_sheet_and_the_workbook_says_so(host, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROUND_SHEETS", 1)
    host.new_round()
    book = sheets(host)
    assert list(book) == ["All rounds", "Round 2"]
    assert book["All rounds"][1] == ["Ann", 1, 7, 2, 7, ""]
    assert book["All rounds"][-1][0].startswith("Only the latest 1 rounds")


def test_names_stay_text(english):
    host = Person().make("plant")
    plain = ["Maya 2", "Mark 3", "Julia 10", "Zoë", '<img src=x>"', "<r><t>x</r>", "_x0041_"]
    guarded = ["=1+1", "+1", "{=1}", "007", "Jan 2", "May 2", "march-3", "TRUE"]
    for name in [*plain, *guarded, "a;=1"]:
        Person().join(host, name)
    assert {row[0] for row in sheets(host)["Round 1"][1:]} == {*plain, *guarded, "a;=1"}
    expected = {*plain, "{=1}", "a;'=1", *(f"'{name}" for name in guarded if name != "{=1}")}
    assert {row[0] for row in table(host.get(f"{host.link}results.csv"))[1:]} == expected
