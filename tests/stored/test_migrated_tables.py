"""Tables that the first release wrote, on SQLite and PostgreSQL, take what later runs bring."""

import re
import shlex
from pathlib import Path

import pytest
import sqlalchemy as sql

from pipeline.corpus import articles_in, parts_of
from pipeline.database.articles import ARTICLES
from tests.commands import ROOT, newsprep
from tests.pipeline.analysis.keywords.test_command import table, write_run
from tests.pipeline.database.test_sink import execute, run, stored
from tests.postgres import PASSWORD
from tests.samples import raw_record

V1 = Path(__file__).parent / "v1"
FERRY = {"identifier": "ferry", "url": "https://www.harbourpost.example/ferry"}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def restore(url, name):
    dump = (V1 / f"{name}.sql").read_text(encoding="utf-8")
    if url.startswith("postgresql"):
        spellings = {
            "DATETIME": "timestamptz",
            "JSON": "jsonb",
            "DOUBLE": "float8",
            "',0,": "',false,",
        }
        for ours, theirs in spellings.items():
            dump = dump.replace(ours, theirs)
    for statement in dump.split(";\n")[1:-2]:
        execute(url, sql.text(statement.replace(":", r"\:")))


def test_a_row_outlasts_a_bare_title_and_is_replaced_by_its_own_record(database_url):
    restore(database_url, "articles")
    columns = ("authors", "article_body", "date_published", "links")
    before = stored(database_url, *columns)

    assert run(database_url, "bare", [raw_record(**FERRY, text=None)]).exit_code == 0
    assert stored(database_url, *columns) == before

    run(database_url, "again", [raw_record(**FERRY)])
    assert stored(database_url, "authors", "links") == [("ferry", [], [])]


def test_a_table_gains_the_new_columns_and_answers_the_query_in_the_docs(database_url):
    restore(database_url, "articles")
    assert [one.extra for part in parts_of([database_url]) for one in articles_in(part)] == [{}]

    run(database_url, "own", [raw_record(id="007", date="2024-03-05", desk={"floor": 2})])
    named = [{"name": "Helen Marrack", "type": "person", "mentions": ["Marrack"], "count": 1}]
    execute(database_url, ARTICLES.update().filter_by(identifier="ferry-1").values(entities=named))

    assert stored(database_url, "extra", "entities", "claim_reviews") == [
        ("ferry", {}, [], []),
        ("ferry-1", {"id": "007", "desk": {"floor": 2}}, named, []),
    ]
    kind = "PostgreSQL" if database_url.startswith("postgresql") else "SQLite"
    [query] = re.findall(rf"-- {kind}\n(.*?;)", (ROOT / "docs/output.md").read_text(), re.DOTALL)
    assert execute(database_url, sql.text(query)) == [("2024-03", 1)]


@pytest.mark.parametrize("by", ["day", "month", "year"])
def test_keywords_stay_until_the_command_that_is_named_recomputes_them(database_url, by):
    restore(database_url, "keywords")
    before = table(database_url)
    site = "harbourpost.example"
    write_run("later", [(site, "2024-03-20", ["storm"]), (site, "2025-01-02", ["bridge"])])
    earlier = V1 / "jsonl"
    newsprep("keywords", earlier, "later", "--database", "at-once.sqlite", "--by", by)

    done = newsprep("keywords", "later", "--database", database_url, "--by", by)

    *old, added = table(database_url)
    assert (done.exit_code, old, added[2]) == (0, before, "bridge")
    assert "small launch" in done.stdout
    assert f"{site} 2024-03." in done.stderr
    assert PASSWORD not in done.stderr
    _, *named = shlex.split(done.stderr.splitlines()[-1])
    again = newsprep(*named, earlier, env={"PGUSER": "newsprep", "PGPASSWORD": PASSWORD})
    assert (again.stderr, table(database_url)) == ("", table("at-once.sqlite"))


def test_printing_keywords_migrates_nothing(database_url):
    restore(database_url, "keywords")

    assert "small launch" in newsprep("keywords", "--database", database_url).stdout
    assert execute(database_url, sql.text("SELECT version FROM newsprep_schema")) == [(1,)]


def test_recomputing_leaves_the_periods_that_it_has_no_articles_for(database_url):
    restore(database_url, "keywords")
    before = table(database_url)
    write_run("april", [("harbourpost.example", "2024-04-02", ["bridge"])])

    for options in ([], ["--recompute"]):
        done = newsprep("keywords", "april", "--database", database_url, *options)
        assert (done.stderr, table(database_url)[:-1]) == ("", before)
