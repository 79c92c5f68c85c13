"""``v1`` holds what the first release wrote of one page and one bad record. Never write it anew."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pipeline.output.stored import article_files, read_articles
from tests.commands import newsprep, rows
from tests.samples import json_lines, raw_record

V1 = Path(__file__).parent / "v1"
FORMATS = ["jsonl", "csv", "parquet"]


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(V1, tmp_path / "v1"))


def database(name):
    with closing(sqlite3.connect(f"{name}.sqlite")) as connection:
        connection.executescript(Path(f"{name}.sql").read_text(encoding="utf-8"))
    return f"{name}.sqlite"


@pytest.mark.parametrize("folder", FORMATS)
def test_an_article_is_read_whole(folder):
    [stored] = rows("jsonl", "articles")

    [article] = read_articles(*article_files([folder]))

    read = json.loads(msgspec.json.encode(article))
    assert {name: read[name] for name in stored} == stored


@pytest.mark.parametrize("folder", FORMATS)
def test_a_run_gets_its_report(folder):
    assert newsprep("report", folder).exit_code == 0
    assert "Harbourpost" in Path(folder, "report.html").read_text(encoding="utf-8")


def test_a_failure_is_replayed():
    newsprep("run", "jsonl/failed-00000.jsonl", "-o", "again", "--workers", 1)

    assert rows("again", "failed") == rows("jsonl", "failed")


def test_a_table_of_articles_takes_more_and_keeps_its_own():
    path = database("articles")
    Path("in.jsonl").write_text(json_lines([raw_record()]), encoding="utf-8")

    assert newsprep("run", "in.jsonl", "--database", path, "--workers", 1).exit_code == 0

    with closing(sqlite3.connect(path)) as connection:
        found = connection.execute("SELECT identifier, authors FROM articles ORDER BY 1").fetchall()
    assert found == [("ferry", '["Nora Quist"]'), ("ferry-1", "[]")]


def test_keywords_are_listed():
    assert "small launch" in newsprep("keywords", "--database", database("keywords")).stdout


def test_a_catalog_is_listed():
    assert "harbourpost.example" in newsprep("sites", "--catalog", database("catalog")).stdout
