"""An exception in a reader would stop the whole run, so no damage may raise one."""

import gzip
import io
import random
import zipfile
from datetime import datetime

import msgspec
import pytest

from pipeline.sources.pieces import spool
from tests.pipeline.sources import files
from tests.pipeline.sources.containers.test_mhtml import FRAME, mhtml, part
from tests.pipeline.sources.test_arc_and_wet import ARCS, conversions

ROUNDS = 40
ROWS = [
    {"id": n, "url": "https://a.ie/1", "text": 'Île "ferry",\nagain', "date": f"0{n}/04/2024"}
    for n in range(1, 4)
]
TYPED = [row | {"at": datetime(2024, 4, 3), "tags": [{"score": 0.5}]} for row in ROWS]
CSV = files.as_csv(ROWS)
SOUND = {
    "a.csv": CSV,
    "wide.csv": CSV.decode().encode("utf-16"),
    "a.csv.gz": gzip.compress(CSV),
    "a.parquet": files.as_parquet(TYPED, compression="none"),
    "a.xlsx": files.as_excel([row | {"at": (datetime(2024, 4, 3), 14)} for row in ROWS]),
    "a.zip": files.as_zip({"ä.csv": CSV, "b.json": b"{}"}),
    "a.tar": files.as_tar({"ä.csv": CSV, "b.json": b"{}"})[:3600],
    "a.mhtml": mhtml(part(b"<html>\xc3\x8ele"), FRAME),
    "a.arc": ARCS["plain"],
    "a.wet": gzip.decompress(conversions("Ferry\nIt sails.")),
}


def damaged(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        new = chance.choice([chance.randbytes(1), b"\xff", b"\0", b'"', b"9", b"\n", b""])
        content = content[:at] + new + content[at + chance.choice([1, 1, 1, 1, 0, 9, 10**6]) :]
    return content


def damaged_inside(workbook, chance):
    with zipfile.ZipFile(io.BytesIO(workbook)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    name = chance.choice(sorted(parts))
    return files.as_zip(parts | {name: damaged(parts[name], chance)})


@pytest.mark.parametrize("name", SOUND)
def test_whatever_a_damaged_file_gives_can_be_stored(name):
    chance, outcomes = random.Random(name), set()
    for number in range(ROUNDS):
        damage = damaged_inside if name == "a.xlsx" and number % 2 else damaged
        found = files.found_in(damage(SOUND[name], chance), name)
        outcomes.add(msgspec.json.encode(found))
        assert all(spool(one, io.BytesIO()) for one in found)

    assert len(outcomes) > 1
