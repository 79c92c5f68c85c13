import io
import re
import tracemalloc
import zipfile
from datetime import datetime

import pytest

from pipeline.sources.containers import unpacking
from pipeline.sources.formats import read_file
from pipeline.sources.skipped import Skipped
from pipeline.sources.tables import excel
from tests.pipeline.sources.files import LIMIT, as_excel, as_workbook, as_zip, found_in, values_of
from transforms.message import Place

DAY = datetime(2024, 4, 1)
ROWS = [{"title": f"Ferry {number}"} for number in range(3)]


def with_sheet_changed(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    name = "xl/worksheets/sheet1.xml"
    return as_zip(parts | {name: change(parts[name])})


@pytest.mark.parametrize("options", [{}, {"date_1904": True, "constant_memory": True}])
def test_cells_come_as_they_are_shown(options):
    cells = [
        (17.0, 17),
        (1.5e15, 1_500_000_000_000_000),
        (0.25, 0.25),
        ((7, "000"), "007"),
        ("007", "007"),
        (True, True),
        (None, None),
        ("one\r\ntwo _x000D_ ⛴", "one\r\ntwo _x000D_ ⛴"),
        ((DAY, "dd/mm/yyyy"), "2024-04-01"),
        ((DAY, 14), "2024-04-01"),
        ((DAY, "mmm-yy"), "2024-04"),
        ((DAY, "yyyy-mm-dd hh:mm"), "2024-04-01T00:00:00"),
        ((DAY.replace(hour=14, minute=5), "dd/mm/yyyy"), "2024-04-01T14:05:00"),
    ]
    rows = [["title", "own"], *(["Ferry", cell] for cell, _ in cells)]

    own = [row["own"] for row in values_of(as_workbook({"News": rows}, **options))]

    assert list(map(repr, own)) == [repr(expected) for _, expected in cells]


def test_a_title_that_is_a_number_is_text_and_a_bare_serial_a_date():
    content = as_excel([{"title": 1984, "date": 45385, "count": 45385}])

    assert values_of(content) == [{"title": "1984", "date": "2024-04-03", "count": 45385}]


def test_every_sheet_of_records_is_read_and_the_others_are_named():
    sheets = {
        "Read me": [["Exported in May"], ["Column", "Meaning"], ["url", "The address"]],
        "March": [
            ["Ferries"],
            [],
            [None, "id", "Title"],
            [None, 1, "Ferry"],
            [],
            [None, 2, "Storm"],
        ],
        "_Old": [["title"], ["Draft"]],
        "April": [["text"], ["It sails.", "beside the table"]],
    }

    found = found_in(as_workbook(sheets), "a.xlsx")

    assert [(one.place, one.payload) for one in found if not isinstance(one, Skipped)] == [
        (Place("a.xlsx", sheet="March", row=4), b'{"id":1,"Title":"Ferry"}'),
        (Place("a.xlsx", sheet="March", row=6), b'{"id":2,"Title":"Storm"}'),
        (
            Place("a.xlsx", sheet="April", row=2),
            b'{"text":"It sails.","column 2":"beside the table"}',
        ),
    ]
    assert [one.kind for one in found if isinstance(one, Skipped)] == [
        "rows above a header",
        "hidden sheet '_Old'",
        "sheet 'Read me', without records",
    ]


def test_a_workbook_with_no_records_is_refused_with_its_columns():
    [fault] = values_of(as_excel([{"Nr": 1, "Preis": 2}] * 30))

    assert "not a table of news" in fault and "The fields are Nr, Preis." in fault


def test_a_sheet_that_is_missing_is_not_passed_over():
    with zipfile.ZipFile(io.BytesIO(as_excel(ROWS))) as book:
        parts = {name: book.read(name) for name in book.namelist() if "sheet1" not in name}

    assert values_of(as_zip(parts)) == ["the workbook is damaged: a sheet is missing"]


def test_rows_past_the_size_that_a_sheet_states_are_read():
    def understate(sheet):
        return re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A2"', sheet)

    assert values_of(with_sheet_changed(as_excel(ROWS), understate)) == ROWS


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b'<row r="4"', b'<row r="4000000000"', "over 1,048,576 rows"), (b"<v>3", b"<v>9", "rest of")],
)
def test_damage_to_a_sheet_is_one_failure_after_its_sound_rows(old, new, cause):
    *rows, fault = values_of(with_sheet_changed(as_excel(ROWS), lambda xml: xml.replace(old, new)))

    assert rows == ROWS[:2]
    assert cause in fault


def test_a_sheet_of_cells_far_apart_is_not_walked_for_ever(monkeypatch):
    monkeypatch.setattr(excel, "_MAX_EMPTY_CELLS", 20_000)
    far = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(5, 9))
    content = with_sheet_changed(
        as_excel(ROWS), lambda xml: xml.replace(b"</sheetD", far + b"</sheetD")
    )

    assert values_of(content) == [
        *ROWS,
        "the rest of the sheet cannot be read: it is nearly all empty cells",
    ]


def test_the_texts_of_a_workbook_are_not_held_in_memory(monkeypatch):
    monkeypatch.setattr(unpacking, "_IN_MEMORY_BYTES", 1000)
    file = io.BytesIO(as_excel([{"text": f"{number} " + "ferry " * 5000} for number in range(600)]))

    tracemalloc.start()
    count = sum(1 for _ in read_file("a", file, LIMIT))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert count == 600
    assert peak < 600 * 30_000 / 2
