"""What a run does with a user's own fields, and what it tells of their filters."""

import json
from pathlib import Path

import pytest

from pipeline.corpus import articles_in, parts_of
from tests.commands import newsprep, rows
from tests.samples import BODY, json_lines, raw_record

OWN = {
    "id": "007",
    "=cmd": "=SUM(A1);+1\r\n<b>&amp;",
    "big": 2**70,
    "share": 0.1,
    "none": None,
    "desk": {"név": ["a", {"b": False}], "": ""},
    "notes": "A long note. " * 4000,
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(records, *options):
    Path("in.jsonl").write_text(json_lines(records), encoding="utf-8")
    return newsprep("run", "in.jsonl", "-o", "out", *options).output


def extras(place):
    return [article.extra for part in parts_of([place]) for article in articles_in(part)]


@pytest.mark.parametrize("form", ["jsonl", "parquet", "csv"])
def test_they_come_back_unchanged_in_every_format(form):
    run(
        [raw_record(**OWN), {"url": "https://skerry.ie/", "title": "Sign in"} | OWN],
        "--format",
        form,
    )

    assert extras("out") == [OWN]
    assert [row["extra"] for row in rows("out", "discarded")] == [OWN]


def test_they_come_back_unchanged_from_a_database(database_url):
    run([raw_record(**OWN)], "--database", database_url)

    assert extras(database_url) == [OWN]


def test_a_run_with_no_text_says_which_field_would_help():
    records = [
        {"title": f"Ferry returns on day {n}", "id": n, "story": {"copy": BODY}} for n in range(3)
    ]

    said = run(records)

    assert "no page. The fields are title, id, story. Try --field text=story.copy (3)" in said
    assert "--field" not in run(records, "--overwrite", "--field", "text=story.copy")
    assert [row["articleBody"] for row in rows("out", "articles")] == [BODY] * 3


def test_each_filters_discards_are_counted_apart(tmp_path):
    german = "Die Fähre zur Insel fährt ab Montag wieder, nachdem sie drei Monate in der Werft lag."
    records = [raw_record(date=date) for date in ("2024-03-05", "2019-01-02", "2018-01-02", None)]
    records += [raw_record(url="https://other.example/a"), raw_record(title="Fähre", text=german)]

    said = run(records, "--since", 2024, "--language", "en", "--host", "islandcourier.example")

    counts = {"--since, --until": 2, "--host": 1, "--language": 1, "--since, --until (unknown)": 1}
    assert json.loads((tmp_path / "out/summary.json").read_text())["filtered"] == counts
    assert "5 filtered\n        2 by --since, --until\n" in said
