"""Articles are read back alike from folders and databases, by every command that reads them."""

import json

import pytest
import sqlalchemy

from pipeline import corpus
from pipeline.corpus import ArticlesElsewhereError, articles_in, parts_of
from pipeline.database import reading
from pipeline.database.engine import open_database
from pipeline.output.stored import read_articles
from side_inputs.platform.errors import CannotRunError
from tests.commands import newsprep
from tests.samples import BODY, json_lines, raw_record

PAGE = f"<h1>Ferry returns</h1><article><p>{BODY} <a href='https://harbour.example/log'>log</a>"
RECORDS = [
    raw_record(identifier=name, url=f"https://courier.example/{n}", html=PAGE, desk={"n": n})
    for n, name in enumerate(["b", "A", "é", "a-1", "a 1", "10", "9"])
]


def run(folder, *options):
    folder.mkdir(exist_ok=True)
    (folder / "in.jsonl").write_text(json_lines(RECORDS))
    result = newsprep("run", folder / "in.jsonl", "-o", folder / "out", *options)
    assert result.exit_code == 0, result.output
    return str(folder / "out")


def read(*places, **options):
    articles = (one for part in parts_of(places, **options) for one in articles_in(part))
    return sorted(articles, key=lambda article: article.identifier)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return run(tmp_path_factory.mktemp("files"))


def test_a_database_gives_a_folders_articles_once_each(folder, database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_ROWS_A_PART", 3)
    monkeypatch.setattr(reading, "_ROWS_A_QUERY", 2)
    other = run(tmp_path, "--database", database_url)

    assert len(parts_of([database_url])) == 3
    assert len(read(folder, folder + "/")) == len(RECORDS)
    assert read(database_url, other, database=database_url) == read(folder)


def test_read_articles_takes_a_folder(folder):
    assert sorted(read_articles(folder), key=lambda one: one.identifier) == read(folder)


def test_a_table_that_lacks_new_columns_is_read_and_left_as_it_is(tmp_path):
    run(tmp_path, "--database", path := str(tmp_path / "a.sqlite"))
    engine = open_database(path)
    with engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE articles DROP COLUMN extra")

    assert [one.extra for one in read(path)] == [{}] * len(RECORDS)
    assert "extra" not in [
        one["name"] for one in sqlalchemy.inspect(engine).get_columns("articles")
    ]
    engine.dispose()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"database": "postgresql://127.0.0.1:1/news"}, "went to the database postgresql://127"),
        ({"database": None}, "went to a database: name it in place of the folder"),
        ({"database": None, "stages": {"index": {"added": 7}}}, "went to a search index"),
    ],
)
def test_a_folder_says_where_its_articles_went_and_connects_to_no_host(tmp_path, changes, cause):
    run(tmp_path, "--database", tmp_path / "a.sqlite")
    summary = tmp_path / "out/summary.json"
    summary.write_text(json.dumps(json.loads(summary.read_text()) | changes))

    with pytest.raises(ArticlesElsewhereError, match=cause):
        parts_of([str(tmp_path / "out")], "postgresql://desk:hunter2@127.0.0.1:1/other")


def test_a_database_of_something_else_is_refused(tmp_path):
    engine = open_database(str(tmp_path / "other.db"))
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE prices (cents)")
    engine.dispose()

    with pytest.raises(CannotRunError, match="has no articles of newsprep's"):
        parts_of([str(tmp_path / "other.db")])


def test_keywords_and_graph_read_a_database_as_a_folder(folder, database_url, tmp_path):
    other = run(tmp_path, "--database", database_url)

    def keywords(place, database):
        result = newsprep("keywords", place, "--database", database, "--workers", 1)
        assert result.exit_code == 0, result.output
        return result.stdout

    def edges(place, name):
        assert newsprep("graph", place, "-o", tmp_path / name).exit_code == 0
        return (tmp_path / name / "sites.csv").read_text()

    assert "from 7 articles" in (expected := keywords(folder, tmp_path / "k.sqlite"))
    assert keywords(other, database_url) == expected
    assert "harbour.example" in (expected := edges(folder, "one"))
    assert edges(database_url, "two") == expected


def test_a_database_alone_has_a_report(database_url, tmp_path):
    run(tmp_path, "--database", database_url)

    assert newsprep("report", database_url, "-o", tmp_path / "r.html").exit_code == 0
    assert "A database holds no discards" in (tmp_path / "r.html").read_text()
