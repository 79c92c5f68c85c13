import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from pipeline.sources.skipped import Skipped
from pipeline.sources.tables import csv_cells
from tests.pipeline.sources.files import as_csv, found_in, messages_of, values_of
from transforms.message import Place

ROWS = [
    {
        "id": "007",
        "url": "https://skerry.ie/a,1",
        "text": 'Le "bac" reprend;\r\n\r\nà l\'été, déjà',
    },
    {"id": " 1.50 ", "url": "https://skerry.ie/b", "text": "Une tempête ferme l'école côtière"},
]
PLAIN = as_csv(ROWS)
HEADER, BODY = PLAIN.split(b"\r\n", 1)
SAVED = {
    "plain": PLAIN,
    "semicolons": as_csv(ROWS, delimiter=";"),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "bars, all quoted": as_csv(ROWS, delimiter="|", quoting=1),
    "by Spark": as_csv(ROWS, doublequote=False, escapechar="\\"),
    "old Mac": as_csv(ROWS, lineterminator="\r", quoting=1),
    "spaced": as_csv(ROWS, quoting=1).replace(b'","', b'", "'),
    "spaces at line ends": as_csv(ROWS, quoting=1, lineterminator=" \n"),
    "byte order mark": PLAIN.decode().encode("utf-8-sig"),
    "Windows": PLAIN.decode().encode("cp1252"),
    "Excel's Unicode text": as_csv(ROWS, delimiter="\t").decode().encode("utf-16"),
    "gzip": gzip.compress(PLAIN),
    "separator line": b"sep=;\n" + as_csv(ROWS, delimiter=";"),
    "titles": b'Ferries, "March"\nTitle,My export\nSource,https://a.example/q\n,,\n' + PLAIN,
    "comments": b"# made today\n" + PLAIN + b"# the end\n",
    "fenced": b"```csv\n" + PLAIN + b"```\n",
    "totals": PLAIN + b'Total,,"1,200"\n',
    "empty rows": b"\n" + HEADER + b"\n,,\n\n" + BODY + b",,\n \n",
    "joined": as_csv(ROWS[:1]) + b"\xef\xbb\xbf" + as_csv(ROWS[1:]),
    "last column empty": as_csv([row | {"": ""} for row in ROWS]),
}


@pytest.mark.parametrize("name", ["export.csv", "piped"])
@pytest.mark.parametrize("way", SAVED)
def test_cells_come_unchanged_however_the_file_was_saved(way, name):
    assert values_of(SAVED[way], name) == ROWS


@settings(derandomize=True, max_examples=60, deadline=None)
@given(some.lists(some.text('ab é",;\t\r\n\\#', max_size=8), min_size=1, max_size=5))
def test_any_text_that_was_quoted_rightly_comes_back(texts):
    rows = [{"note": text, "url": "https://skerry.ie/a", "text": text} for text in texts]

    assert values_of(as_csv(rows).decode().encode("utf-8-sig"), "a.csv") == rows


def test_a_place_has_the_row_that_a_spreadsheet_shows_and_the_line():
    found = found_in(b"Ferries\n\n" + PLAIN, "a.csv")

    assert found[0] == Skipped("rows above a header")
    assert [one.place for one in found[1:]] == [Place("a.csv", 4, row=4), Place("a.csv", 7, row=5)]
    assert str(found[2].place) == "a.csv, row 5, line 7"


def test_an_accent_that_comes_late_still_tells_the_encoding():
    rows = [ROWS[0] | {"text": "ferry " * 200_000}] * 2 + ROWS

    assert values_of(as_csv(rows).decode().encode("cp1252"), "a.csv") == rows


def test_a_row_with_a_byte_of_another_encoding_fails_alone():
    content = as_csv(ROWS * 900) + b"3,https://skerry.ie/c,caf\xe9\n" + BODY

    *before, fault, first, second = values_of(content, "a.csv")

    assert [*before, first, second] == ROWS * 901
    assert "not in the file's encoding" in fault


def test_a_quote_that_opens_a_cell_of_unquoted_tsv_is_kept():
    titles = ['"We sail," says the mayor', '"Unclosed', 'A 6" wave']
    text = "title\tid\n" + "".join(f"{title}\t1\n" for title in titles)

    assert values_of(text, "a.tsv") == [{"title": title, "id": "1"} for title in titles]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,https://skerry.ie/x,one, two", "the header has 3 cells and this row 4"),
        ('2,"https://skerry.ie/x,one', "a quote is never closed"),
        ('2,https://skerry.ie/x,"He said "no"\nand left, at last"', "is not doubled"),
        ("of the line above", "the header has 3 cells and this row 1"),
        ("and so, it goes on", "a cell that holds a line break"),
    ],
)
def test_a_broken_row_fails_alone(row, cause):
    first, fault, *rest = values_of(as_csv(ROWS[1:]) + f"{row}\n".encode() + BODY, "a.csv")

    assert [first, *rest] == [ROWS[1], *ROWS]
    assert cause in fault


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("url,title,desk\nhttps://a.ie/1,Ferry", {"url": "https://a.ie/1", "title": "Ferry"}),
        (",title\n0,Ferry", {"column 1": "0", "title": "Ferry"}),
        ('"title","id"\n"1","Ferry","7"', {"column 1": "1", "title": "Ferry", "id": "7"}),
        ("title,a,a,a.1\nFerry,1,2,3", {"title": "Ferry", "a": "1", "a.2": "2", "a.1": "3"}),
        ("https://a.ie/1,2", {"url": "https://a.ie/1", "column 2": "2"}),
        ("7\thttps://a.ie/1", {"column 1": "7", "url": "https://a.ie/1"}),
        ("url\nhttps://a.ie/1,2\nhttps://a.ie/3", {"url": "https://a.ie/1,2"}),
        ("https://a.ie/1,2\nhttps://a.ie/3\nhttps://a.ie/4", {"url": "https://a.ie/1,2"}),
        ("text\nIt sails, at last; soon", {"text": "It sails, at last; soon"}),
    ],
)
def test_every_filled_cell_gets_a_name(text, row):
    assert values_of(text, "a.csv")[0] == row


def test_a_table_with_no_known_column_is_refused_once_and_read_with_field():
    text = "Ausfuhr\nNr;Inhalt\n" + f"1;{'Die Fähre fährt wieder. ' * 6}\n" * 30

    [refusal] = messages_of(text, "a.csv")

    assert refusal.place == Place("a.csv", onwards=True)
    assert refusal.fault.endswith("The fields are Nr, Inhalt. Try --field text=Inhalt")
    assert [row["Nr"] for row in values_of(text, mapped=(("text", "Inhalt"),))] == ["1"] * 30


def test_a_table_wider_than_a_sheet_is_refused():
    assert values_of("title" + ",a" * 20_000, "a.csv") == ["the table has over 16,384 columns"]


def test_a_row_over_the_limit_fails_alone():
    rows = [ROWS[0], ROWS[0] | {"text": "ferry\n" * 300}, ROWS[1]]

    first, fault, last = values_of(as_csv(rows), "a.csv", limit=1000)

    assert ([first, last], fault[:16]) == (ROWS, "record too large")


def test_quotes_that_never_close_are_not_sought_for_ever(monkeypatch):
    monkeypatch.setattr(csv_cells, "MAX_CELL_CHARS", 10**6)
    text = as_csv(ROWS).decode() + 'a","b,c,d\n' * 20_000

    *_, last = found = messages_of(text, "a.csv", limit=1000)

    assert len(found) < 100
    assert last.place.onwards and "never closed" in last.fault
