import gzip
import json
import random
from pathlib import Path

import pytest

from pipeline.batch import executors
from pipeline.batch.request import Batch
from pipeline.batch.shards import Sharder
from pipeline.runners import machine
from pipeline.sources.inputs import read_input
from pipeline.sources.listing import list_inputs
from pipeline.sources.pieces import read_piece
from tests.pipeline.sources import files
from tests.pipeline.sources.test_arc_and_wet import REPLY, arc_records
from tests.pipeline.sources.test_warc import PAGE, record
from tests.samples import json_lines, raw_record
from transforms.settings import Settings

LIMIT = Settings().max_record_bytes
RECORDS = [raw_record(identifier=f"é-{number}") for number in range(70)]
LINES = json_lines(RECORDS).encode()
NOISE = random.Random(1).randbytes(10_000).hex().encode()
PAGES = [record(PAGE + NOISE, url=f"https://skerry.ie/{number}") for number in range(70)]
# A download of another archive, whose records are not this one's.
QUOTING = record(b"".join(map(gzip.compress, PAGES[:3])), "Content-Type: application/gzip\r\n")
FILES = {
    "plain.jsonl": LINES,
    "windows.jsonl": b"\xef\xbb\xbf" + LINES.replace(b"\n", b"\r\n\r\n").rstrip(),
    "utf16.jsonl": LINES.decode().encode("utf-16"),
    "packed.jsonl.gz": gzip.compress(LINES, 0),
    "cut-off.jsonl.gz": gzip.compress(LINES, 0)[:-700],
    "array.json": json.dumps(RECORDS, indent=1).encode(),
    "plain.warc": b"".join(PAGES),
    "members.warc.gz": b"".join(map(gzip.compress, PAGES)),
    "quoting.warc.gz": b"".join(gzip.compress(one, 0) for page in PAGES for one in (QUOTING, page)),
    "whole.warc.gz": gzip.compress(b"".join(PAGES)),
    "members.arc.gz": b"".join(map(gzip.compress, arc_records(70, reply=REPLY + NOISE))),
    "table.csv": files.as_csv(RECORDS),
    "table.parquet": files.as_parquet(RECORDS),
    "table.xlsx": files.as_excel(RECORDS),
    "lines.zip": files.as_zip({"a.jsonl": LINES, "notes.txt": b""}),
    "pages.tgz": files.as_tar({f"{n}.html": PAGE + NOISE for n in range(70)}, "w:gz"),
}


def cut(names, spread=2, done=()):
    sharder = Sharder(list_inputs(names).files, Settings())
    return {
        shard.number: [found for one in shard.cuts for found in read_piece(one.piece, LIMIT)]
        for shard in sharder.shards(spread, done, str(Path.cwd()))
    }


@pytest.mark.parametrize("name", FILES)
def test_the_shards_of_one_file_hold_its_records_with_their_places(name, tiny_shards):
    Path(name).write_bytes(FILES[name])

    shards = cut([name])

    assert len(shards) > 3
    whole = list(read_input(str(Path(name).resolve()), LIMIT))
    assert [found for shard in shards.values() for found in shard] == whole


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_file_in_a_wide_encoding_is_cut_into_as_few_shards_as_utf8(encoding):
    text = json_lines([{"url": f"https://skerry.ie/{number}"} for number in range(4000)])
    Path("narrow.jsonl").write_text(text, "utf-8")
    Path("wide.jsonl").write_text(text, encoding)

    assert len(cut(["wide.jsonl"])) <= len(cut(["narrow.jsonl"])) + 1


def test_shards_are_the_same_whichever_are_done(tiny_shards):
    for name, content in (FILES | {"empty.jsonl": b"", "page.html": PAGE}).items():
        Path(name).write_bytes(content)

    first = cut(["."])
    again = cut(["."], done=range(0, len(first), 2))

    assert again == {number: found for number, found in first.items() if number % 2}


@pytest.mark.parametrize(
    ("seconds", "free_gigabytes", "workers"), [(1, 64, 1), (20, 64, 5), (999, 64, 8), (999, 2, 2)]
)
def test_workers_follow_the_work_the_cores_and_the_memory(
    seconds, free_gigabytes, workers, monkeypatch
):
    monkeypatch.setattr(machine, "core_count", lambda: 8)
    monkeypatch.setattr(machine, "spare_bytes", lambda: free_gigabytes * 2**30)

    assert executors.worker_count(Batch([], "out"), seconds * 16_000_000, "out") == workers
