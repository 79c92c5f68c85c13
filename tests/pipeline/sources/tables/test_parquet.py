import io
import random
import uuid
from datetime import date, time
from decimal import Decimal

import pyarrow as arrow
import pytest

from pipeline.sources.formats import read_file
from tests.pipeline.sources.files import LIMIT, as_parquet, messages_of, values_of
from transforms.message import Place

NOON = 1_712_145_600
STAMP = arrow.timestamp("ns")
VALUES = [
    (NOON * 10**9 + 1, STAMP, "2024-04-03T12:00:00.000000001"),
    (NOON, arrow.timestamp("s", "UTC"), "2024-04-03T12:00:00Z"),
    (NOON * 1000, arrow.timestamp("ms", "Asia/Kolkata"), "2024-04-03T17:30:00+05:30"),
    (253_402_300_800_000, arrow.timestamp("ms"), "10000-01-01T00:00:00"),
    (date(2024, 4, 3), arrow.date32(), "2024-04-03"),
    (time(14, 5), arrow.time64("ns"), "14:05:00"),
    (-1500, arrow.duration("ms"), "-PT1.5S"),
    (Decimal("12345678901234567890.10"), arrow.decimal128(30, 2), "12345678901234567890.10"),
    (2**64 - 1, arrow.uint64(), 2**64 - 1),
    (17.0, arrow.float64(), 17.0),
    (1.5, arrow.float16(), 1.5),
    (float("nan"), arrow.float32(), None),
    (float("-inf"), arrow.float64(), "-Infinity"),
    (b"\xff\x00", arrow.binary(), "/wA="),
    (uuid.UUID(int=1).bytes, arrow.uuid(), "00000000-0000-0000-0000-000000000001"),
    ("sport", arrow.dictionary(arrow.int8(), arrow.string()), "sport"),
    (None, arrow.null(), None),
    ([0.5, float("nan")], arrow.list_(arrow.float32(), 2), [0.5, None]),
    ([("a", 1)], arrow.map_(arrow.string(), STAMP), {"a": "1970-01-01T00:00:00.000000001"}),
    ([("a", 1), ("a", 2)], arrow.map_(arrow.string(), arrow.int8()), [["a", 1], ["a", 2]]),
    ([(1, "a")], arrow.map_(arrow.int8(), arrow.string()), [[1, "a"]]),
    (
        [{"at": 0, "by": "Nora"}, None],
        arrow.list_(arrow.struct({"at": STAMP, "by": arrow.string()})),
        [{"at": "1970-01-01T00:00:00", "by": "Nora"}, None],
    ),
]


@pytest.mark.parametrize(("value", "kind", "expected"), VALUES, ids=[str(one[1]) for one in VALUES])
def test_a_value_of_any_type_reaches_json(value, kind, expected):
    table = arrow.table({"title": ["Ferry"] * 2, "own": arrow.array([value, value], kind)})

    own = values_of(as_parquet(table))[1]["own"]

    assert (own, type(own)) == (expected, type(expected))


def test_our_fields_are_read_whatever_their_type():
    page = '<meta charset="cp1252"><p>été'
    row = {"nr": 17.0, "title": 1984, "html": page.encode("cp1252"), "authors": ["Zoë".encode()]}

    [values] = values_of(as_parquet([row | {"pdf": b"%PDF"}]), mapped=(("identifier", "nr"),))

    assert values == {
        "nr": 17,
        "title": "1984",
        "html": page,
        "authors": ["Zoë"],
        "pdf": "JVBERg==",
    }
    assert type(values["nr"]) is int


def test_text_that_is_not_utf8_fails_alone():
    titles = arrow.array([b"a", b"\xff", b"c"]).view(arrow.string())

    assert values_of(as_parquet(arrow.table({"title": titles}))) == [
        {"title": "a"},
        "the row has text that is not UTF-8",
        {"title": "c"},
    ]


def test_a_damaged_row_group_is_one_failure():
    rows = [{"title": f"Ferry {number}"} for number in range(30)]
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    content = as_parquet(rows, row_group_size=10, **options).replace(b"Ferry 15", b"Berry 15")

    places = [one.place for one in messages_of(content, "a")]

    assert [place.row for place in places] == [*range(1, 12), *range(21, 31)]
    assert places[10] == Place("a", row=11, onwards=True, end=21)


def test_a_file_that_is_cut_off_is_one_failure():
    [fault] = values_of(as_parquet([{"title": "Ferry"}])[:-9])

    assert fault.startswith("the Parquet file is cut off or damaged")


def test_a_large_row_group_is_read_a_part_at_a_time():
    class Counting(io.BytesIO):
        passed = 0

        def read(self, size=-1):
            self.passed += len(content := super().read(size))
            return content

    noise = random.Random(1)
    file = Counting(as_parquet([{"text": noise.randbytes(250).hex()} for _ in range(30_000)]))

    next(read_file("a", file, LIMIT))

    assert file.passed < len(file.getvalue()) / 3
