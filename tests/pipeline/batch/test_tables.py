"""Whole runs on tables and archives."""

import json
from pathlib import Path

import pytest

from pipeline.batch.folder import RunFolder
from pipeline.output.article_csv import CsvRows
from pipeline.output.parquet import ParquetRows
from pipeline.output.rows import row_of
from tests.commands import ROOT, by_identifier, newsprep, rows
from tests.pipeline.sources import files
from tests.samples import BODY, raw_record
from transforms.chain import preprocess

RECORDS = [
    raw_record(identifier=f"{n:03}", authors=["Nora Quist", "Tom Reed"], desk=f"0{n}")
    for n in range(25)
]
WRITERS = {
    "csv": files.as_csv,
    "parquet": files.as_parquet,
    "xlsx": files.as_excel,
    "zip": lambda records: files.as_zip(
        {f"{n}.json": json.dumps(one) for n, one in enumerate(records)}
    ),
}


def articles_of(records):
    return [json.loads(json.dumps(row_of(preprocess(record)))) for record in records]


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_stopped_run_resumes_to_the_articles_of_json_lines(suffix, tiny_shards, monkeypatch):
    def mark_once(folder, one, mark=RunFolder.mark):
        if folder.marks():
            raise OSError(5, "Input/output error")
        mark(folder, one)

    Path(f"in.{suffix}").write_bytes(WRITERS[suffix](RECORDS))
    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "mark", mark_once)
        assert "Input/output error" in str(newsprep("run", f"in.{suffix}", "-o", "out").exception)

    assert newsprep("run", f"in.{suffix}", "-o", "out").exit_code == 0

    assert by_identifier("out") == articles_of(RECORDS)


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


def written(articles, format):
    with Path("own").open("wb") as file:
        writer = {"csv": CsvRows, "parquet": ParquetRows}[format](file, "plain")
        for article in articles:
            writer.write(article)
        writer.close()
    return Path("own").read_bytes()


def read_again(content):
    return articles_of(files.messages_of(content))


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_our_own_table_is_read_again_as_our_json_lines_are(format):
    long = raw_record(identifier="-1", title="=Ferry returns", text=f"{BODY}\n\n" * 200 + "@End.")
    own = {"id": 17, "tags": ["+a"], "note": "n" * 40_000}
    articles = articles_of([long | own | {"date": "2024-03"}, RECORDS[0]])

    first, _ = again = read_again(written(articles, format))

    assert again == articles_of(articles)
    assert (first["headline"], first["articleBody"]) == (long["title"], long["text"])
    assert first["extra"] == own


def test_a_column_that_was_added_to_our_own_csv_comes_back():
    header, row = written(articles_of(RECORDS[:1]), "csv").rstrip().split(b"\r\n", 1)

    [article] = read_again(header + b",code\n" + row + b",'=7")

    assert article["extra"] == {"desk": "00", "code": "'=7"}


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_table_that_the_release_wrote_is_read_again(format):
    stored = ROOT / "tests/stored/v1"

    again = read_again((stored / format / f"articles-00000.{format}").read_bytes())

    assert again == articles_of(rows(stored / "jsonl", "articles"))


def test_explain_finds_a_row_by_the_users_own_identifier():
    table = [{"Nr": n, "Titel": f"Ferry {n} returns", "Inhalt": BODY} for n in (17, 18)]
    Path("in.xlsx").write_bytes(files.as_excel(table))
    fields = [f"--field={pair}" for pair in ("identifier=Nr", "title=Titel", "text=Inhalt")]

    assert "Ferry 18 returns" in newsprep("explain", "in.xlsx", "--record", "18", *fields).output
