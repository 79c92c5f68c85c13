"""Only what a run wrote is deleted, replaced, or taken for its results."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.batch.run import Batch, run_batch
from pipeline.output.stored import article_files
from tests.commands import ROOT, newsprep
from tests.samples import json_lines, raw_record

USERS_OWN = (
    "articles_reviewed.csv",
    "articles-20240305.jsonl",
    "discarded ideas.jsonl",
    "failed payments 2024.csv",
    "piped-cafe",
)


@pytest.fixture(autouse=True)
def _records():
    Path("in.jsonl").write_text(json_lines(raw_record(identifier=name) for name in "ab"))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "earlier", [None, "jsonl", "csv"], ids=["none", "released", "released CSV"]
)
def test_the_users_files_outlive_runs_in_their_folder(earlier):
    shutil.copytree(ROOT / "tests/stored/v1" / earlier, "f") if earlier else Path("f").mkdir()
    for name in USERS_OWN:
        Path("f", name).write_text("mine")

    first = newsprep("run", "in.jsonl", "-o", "f", *["--overwrite"] * bool(earlier))
    second = newsprep("run", "in.jsonl", "-o", "f", "--overwrite", "--format", "parquet")

    assert (first.exit_code, second.exit_code, newsprep("report", "f").exit_code) == (0, 0, 0)
    assert "f/articles-0????.jsonl" in first.stdout
    ours = ["articles-00000.parquet", "discarded-00000.jsonl", "failed-00000.jsonl"]
    assert sorted(contents("f")) == sorted([*USERS_OWN, *ours, "summary.json", "report.html"])
    assert {contents("f")[name] for name in USERS_OWN} == {b"mine"}
    assert article_files(["f"]) == ["f/articles-00000.parquet"]


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["run", "in.jsonl", "-o", "f", "--overwrite"], "summary.json"),
        (["run", "in.jsonl", "-o", "f", "--overwrite"], "articles-00000.jsonl"),
        (["crawl", "127.0.0.1:9", "-o", "f"], "summary.json"),
        (["report", ROOT / "tests/stored/v1/csv", "-o", "f/report.html"], "report.html"),
        (["graph", ROOT / "tests/stored/v1/csv", "-o", "f"], "graph.json"),
    ],
)
def test_a_command_that_needs_the_name_of_a_users_file_stops_and_names_it(arguments, name):
    Path("f").mkdir()
    Path("f", name).write_text('{"crawled": 2}')

    done = newsprep(*arguments)

    assert done.exit_code and f"f/{name}" in f"{done.output}{done.exception}"
    assert contents("f") == {name: b'{"crawled": 2}'}


def test_a_streams_folder_is_not_overwritten():
    shutil.copytree(ROOT / "tests/stored/v1/stream-jsonl", "f")

    done = newsprep("run", "in.jsonl", "-o", "f", "--overwrite")

    assert (str(done.exception)[:24], len(article_files(["f"]))) == ("f holds a stream's files", 1)


def test_overwriting_a_run_that_was_killed_at_its_end_leaves_none_of_it(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pipeline.batch.run.summarise", lambda *_: 1 / 0)
        newsprep("run", "in.jsonl", "-o", "f", "--format", "csv")

    assert newsprep("run", "in.jsonl", "-o", "f", "--overwrite").exit_code == 0
    assert [name for name in contents("f") if name.startswith("art")] == ["articles-00000.jsonl"]


def test_what_is_left_out_of_a_folder_is_named():
    Path("notes.txt").touch()

    done = newsprep("run", ".", "-o", "f")

    assert "Left out as other formats: ./notes.txt" in done.stdout
    summary = json.loads(Path("f/summary.json").read_text())
    assert summary["left_out"] == {"other formats": ["./notes.txt"]}


def delete_a_row():
    with closing(sqlite3.connect("a.sqlite")) as connection, connection:
        connection.execute("DELETE FROM articles WHERE identifier = 'a'")


DATABASE = ["--database", "a.sqlite"]


@pytest.mark.parametrize(
    ("options", "harm", "why"),
    [
        ([], Path("f/articles-00000.jsonl").unlink, "f/articles-00000.jsonl is gone"),
        ([], lambda: Path("f/articles-00000.jsonl").write_text(""), "jsonl has changed"),
        (DATABASE, Path("a.sqlite").unlink, "0 articles in the database, and there were 2"),
        (DATABASE, delete_a_row, "1 articles in the database, and there were 2"),
    ],
)
def test_a_finished_run_notices_that_its_articles_are_gone(options, harm, why):
    arguments = ["run", "in.jsonl", "-o", "f", *options]
    assert [newsprep(*arguments).exit_code for _ in range(2)] == [0, 0]
    harm()

    assert f"{why}: give --overwrite" in str(newsprep(*arguments).exception)
    assert [newsprep(*arguments, *more).exit_code for more in (["--overwrite"], [])] == [0, 0]


def test_what_other_code_began_to_add_to_a_run_is_begun_again(monkeypatch):
    run_batch(Batch(["in.jsonl"], "f"))
    Path("more.jsonl").write_text(json_lines([raw_record()]))
    more = Batch(["more.jsonl"], "f", append=True)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("pipeline.batch.plan.full_version", lambda: "0.1.0")
        patch.setattr("pipeline.batch.run.summarise", lambda *_: 1 / 0)
        run_batch(more)

    assert (run_batch(more).articles, len(article_files(["f"]))) == (3, 2)
