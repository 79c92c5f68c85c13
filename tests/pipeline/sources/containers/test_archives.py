import gzip
import json
import random
import tarfile
import tempfile
import zipfile
from collections import Counter

import pytest

from pipeline.output.rows import row_of
from pipeline.sources.containers import unpacking
from pipeline.sources.inputs import messages_in
from pipeline.sources.skipped import Skipped
from side_inputs.platform.errors import CannotRunError
from tests.pipeline.sources import files
from tests.pipeline.sources.files import as_tar, as_zip, found_in, messages_of, values_of
from tests.pipeline.sources.test_warc import PAGE, record
from transforms.chain import preprocess

ROW = {"title": "Ferry"}
LINE = json.dumps(ROW).encode()
PACKERS = {
    "zip": as_zip,
    "tar": as_tar,
    "tar.gz": lambda members: as_tar(members, "w:gz"),
    "tar.xz": lambda members: as_tar(members, "w:xz"),
    "zip.gz": lambda members: gzip.compress(as_zip(members)),
}
NOISE = random.Random(1)
NOISY = {f"{n}.json": json.dumps({"text": NOISE.randbytes(4000).hex()}).encode() for n in range(5)}


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_gives_every_kind_of_file_with_its_place(kind):
    members = {
        "a.jsonl.gz": gzip.compress(LINE),
        "März/b.csv": files.as_csv([ROW]),
        "c.parquet": files.as_parquet([ROW]),
        "d.xlsx": files.as_excel([ROW]),
        "../../e.html": PAGE,
        "f.warc.gz": gzip.compress(record(PAGE)),
        "g.zip": as_zip({"h.tar": as_tar({"i.json": LINE})}),
    }

    found = messages_of(PACKERS[kind](members), "in")

    assert [str(one.place) for one in found] == [
        "in, a.jsonl.gz, line 1",
        "in, März/b.csv, row 2",
        "in, c.parquet, row 1",
        "in, d.xlsx, sheet Articles, row 2",
        "in, ../../e.html",
        "in, f.warc.gz, offset 0",
        "in, g.zip/h.tar/i.json, line 1",
    ]
    assert [one.payload if one.capture else json.loads(one.payload) for one in found] == [
        *(ROW, ROW, ROW, ROW, PAGE, PAGE, ROW)
    ]


def test_what_a_folder_leaves_out_is_skipped_and_counted():
    others = ["a_files/ad.html", "__MACOSX/._a.html", "~$b.xlsx", "notes.txt"]
    run = ["out/summary.json", "out/articles-00000.jsonl", "out/failed-00000.jsonl"]
    members = dict.fromkeys([*others, *run, "./a.html", "b_files/b.html"], PAGE)

    found = found_in(as_tar(members | {"link.html": "a.html"}))

    read = [one.place.member for one in found if not isinstance(one, Skipped)]
    assert read == ["a.html", "b_files/b.html"]
    assert Counter(one.kind for one in found if isinstance(one, Skipped)) == {
        "parts of a saved page": 1,
        "hidden files": 2,
        "other files": 1,
        "newsprep's own results": 3,
        "links": 1,
    }


def test_a_wacz_gives_its_archives_pages_and_not_its_list_of_them():
    members = {
        "datapackage.json": b'{"profile": "data-package", "title": "A crawl"}',
        "pages/pages.jsonl": b'{"url": "https://skerry.ie/a", "title": "Ferry"}',
        "archive/data.warc.gz": gzip.compress(record(PAGE)),
    }

    assert [one.payload for one in messages_of(as_zip(members, zipfile.ZIP_STORED))] == [PAGE]


def replay(failures, folder):
    rows = [json.dumps(row_of(preprocess(one))) for one in failures]
    (folder / "failed.jsonl").write_text("\n".join(rows))
    return list(messages_in([folder / "failed.jsonl"]))


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


TAR, STORED = as_tar(NOISY), as_zip(NOISY, zipfile.ZIP_STORED)
THIRD = TAR.index(b"2.json")
TGZ = gzip.compress(TAR, 0)
DAMAGED = {
    "a member of a zip": (STORED, flipped(STORED), 4),
    "a zip cut off": (STORED, STORED[:-100], 0),
    "a tar cut in a member": (TAR, TAR[: THIRD + 999], 2),
    "a tar cut in a header": (TAR, TAR[: THIRD + 99], 2),
    "a tar cut between members": (TAR, TAR[:THIRD], 2),
    "a header of a tar": (TAR, TAR.replace(b"2.json", b"7.json"), 2),
    "a tar.gz cut off": (TGZ, TGZ[: THIRD + 999], 2),
    "a tar.gz that fails its checksum": (TGZ, flipped(TGZ), 0),
    "a tar cut off in a zip": (
        as_zip({"a.tar": TAR, "b.json": LINE}),
        as_zip({"a.tar": TAR[:THIRD], "b.json": LINE}),
        3,
    ),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_one_failure_whose_replay_gives_just_the_missing_records(name, tmp_path):
    whole, damaged, readable = DAMAGED[name]
    (path := tmp_path / "input").write_bytes(damaged)
    first = list(messages_in([path]))
    failures, read = [one for one in first if one.fault], [one for one in first if not one.fault]
    path.write_bytes(whole)

    again = replay(failures, tmp_path)

    assert (len(read), len(failures)) == (readable, 1)
    assert Counter(read + again) == Counter(messages_in([path]))


def test_a_row_of_a_sheet_in_a_zip_is_replayed_from_its_place(tmp_path):
    sheets = {name: [["text"], [name * 200], ["short"]] for name in "ab"}
    (path := tmp_path / "in.zip").write_bytes(as_zip({"x.xlsx": files.as_workbook(sheets)}))
    failures = [one for one in messages_in([path], limit=100) if one.fault]

    assert [json.loads(one.payload) for one in replay(failures[1:], tmp_path)] == [
        {"text": "b" * 200}
    ]


def test_a_temporary_folder_that_takes_nothing_stops_the_run(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))

    with pytest.raises(CannotRunError, match="cannot write to the temporary folder"):
        found_in(as_zip({"a.json": b" " * 2**23}))


def nested(depth):
    return as_zip({"a.zip": nested(depth - 1)} if depth > 1 else {"a.json": LINE})


def with_flag(content, at, value):
    entry = content.index(b"PK\x01\x02") + at
    return content[:entry] + bytes([value]) + content[entry + 1 :]


LONG_HEADER = tarfile.TarInfo("a" * 6 * 2**20).tobuf(tarfile.GNU_FORMAT)
REFUSED = {
    "nested over 3 deep": nested(4),
    "needs a password": with_flag(nested(1), 8, 1),
    "compression method is not supported": with_flag(nested(1), 10, 9),
    "holds no file that is named as JSON": as_zip({"notes.txt": b"a"}),
    "header is too long": LONG_HEADER,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_archive_that_cannot_be_read_says_why(cause):
    [fault] = values_of(REFUSED[cause])

    assert cause in fault


@pytest.mark.parametrize("kind", ["zip", "tar.gz", "workbook"])
def test_an_archive_that_unpacks_to_too_much_is_refused(kind, monkeypatch):
    monkeypatch.setattr(unpacking, "_FREE_BYTES", 1000)
    book = {"[Content_Types].xml": b"", "xl/workbook.xml": b""} if kind == "workbook" else {}
    content = PACKERS.get(kind, as_zip)(book | {"a.json": b"\n" * 2**21})

    [fault] = values_of(content, limit=100)

    assert f"unpacks to more than {1000 + 200 * len(content):,} bytes" in fault
