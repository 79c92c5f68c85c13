"""Whole runs on tables and archives."""

import json
from pathlib import Path

import pytest

from pipeline.batch.folder import RunFolder
from tests.commands import by_identifier, newsprep, rows
from tests.pipeline.sources import files
from tests.samples import BODY, json_lines, raw_record

RECORDS = [
    raw_record(identifier=f"{n:03}", authors=["Nora Quist", "Tom Reed"], desk=f"0{n}") for n in range(25)
]
WRITERS = {
    "csv": files.as_csv,
    "parquet": files.as_parquet,
    "xlsx": files.as_excel,
    "zip": lambda records: files.as_zip({f"{n}.json": json.dumps(one) for n, one in enumerate(records)}),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_stopped_run_resumes_to_the_articles_of_json_lines(suffix, tiny_shards, monkeypatch):
    def mark_once(folder, one, mark=RunFolder.mark):
        if folder.marks():
            raise OSError(5, "Input/output error")
        mark(folder, one)

    Path("in.jsonl").write_text(json_lines(RECORDS))
    Path(f"in.{suffix}").write_bytes(WRITERS[suffix](RECORDS))
    newsprep("run", "in.jsonl", "-o", "expected")
    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "mark", mark_once)
        assert "Input/output error" in str(newsprep("run", f"in.{suffix}", "-o", "out").exception)

    assert newsprep("run", f"in.{suffix}", "-o", "out").exit_code == 0

    assert len(by_identifier("out")) == len(RECORDS)
    assert by_identifier("out") == by_identifier("expected")


def test_a_refused_table_is_replayed_with_the_field_that_the_summary_names():
    table = [{"Nr": "007", "Inhalt": BODY, "Datum": "03/04/2024"}] * 2
    Path("in.csv").write_bytes(files.as_csv(table, delimiter=";"))
    first = newsprep("run", "in.csv", "-o", "out")

    fields = "--field", "text=Inhalt", "--field", "date=Datum"
    again = newsprep("run", "out/failed-00000.jsonl", "-o", "again", *fields)

    assert (first.exit_code, again.exit_code) == (3, 0)
    assert "1 in decode: not a table of news" in first.output
    assert "--field text=Inhalt" in first.output
    assert [(one["articleBody"], one["extra"]) for one in rows("again", "articles")] == [
        (BODY, {"Nr": "007"})
    ] * 2
    assert "Ambiguous dates in column 'Datum'" in again.output


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_our_own_table_is_read_again_as_our_json_lines_are(format):
    long = raw_record(identifier="-1", title="=Ferry returns", text=f"{BODY}\n\n" * 200 + "@End.")
    own = {"id": 17, "tags": ["+a"], "note": "n" * 40_000}
    Path("in.jsonl").write_text(json_lines([RECORDS[0], long | own | {"date": "2024-03"}]))
    for one in ("jsonl", format):
        newsprep("run", "in.jsonl", "-o", one, "--format", one)
        newsprep("run", f"{one}/articles-00000.{one}", "-o", f"{one}-again")

    first, *_ = again = by_identifier(f"{format}-again")

    assert again == by_identifier("jsonl-again")
    assert (first["headline"], first["articleBody"]) == (long["title"], long["text"])
    assert first["extra"] == own


def test_a_column_that_was_added_to_our_own_csv_comes_back():
    Path("in.jsonl").write_text(json_lines(RECORDS[:1]))
    newsprep("run", "in.jsonl", "-o", "out", "--format", "csv")
    header, row = Path("out/articles-00000.csv").read_bytes().rstrip().split(b"\r\n", 1)
    Path("coded.csv").write_bytes(header + b",code\n" + row + b",'=7")

    newsprep("run", "coded.csv", "-o", "again")

    assert [one["extra"] for one in rows("again", "articles")] == [{"desk": "00", "code": "'=7"}]


def test_explain_finds_a_row_by_the_users_own_identifier():
    table = [{"Nr": n, "Titel": f"Ferry {n} returns", "Inhalt": BODY} for n in (17, 18)]
    Path("in.xlsx").write_bytes(files.as_excel(table))
    fields = [f"--field={pair}" for pair in ("identifier=Nr", "title=Titel", "text=Inhalt")]

    assert "Ferry 18 returns" in newsprep("explain", "in.xlsx", "--record", "18", *fields).output
