"""A fault becomes the cause of a failure. It is never raised."""

import threading

import pytest
import sqlalchemy as sql

from pipeline.stream.stories import finder as finder_module
from pipeline.stream.stories.finder import CopyFinder
from pipeline.stream.stories.tables import ARTICLES
from pipeline.stream.stories.window import Window
from tests.pipeline.stream.stories.windows import execute, said, worker
from tests.transforms.stories.reports import article, report

TEXT = report("ferry")


def test_a_bad_article_fails_alone(database_url):
    odd = article("odd\0" + "x" * 5000, f"\0{report('odd')}")
    with worker(database_url) as finder:
        lines = said(finder, article("a", TEXT), article("bad", "\ud800"), odd, article("b", TEXT))
    assert [line.partition(":")[0] for line in lines] == ["UnicodeEncodeError", "b copy a"]


def test_a_damaged_row_fails_only_the_articles_that_need_it(tmp_path):
    database = str(tmp_path / "window.sqlite")
    with worker(database) as finder:
        said(finder, article("a", TEXT))
        execute(database, ARTICLES.update().values(content=b"torn"))
        others = (article(name, report("bridge")) for name in "cd")
        cause, line = said(finder, article("b", TEXT), *others)
    assert ("decompressing" in cause, line) == (True, "d copy c")


def test_a_worker_that_cannot_see_the_file_starts_no_window_of_its_own(tmp_path):
    database = tmp_path / "window.sqlite"
    lines = said(CopyFinder(Window(str(database))), article("a", TEXT))
    assert (lines, database.exists()) == ([f"this worker finds no database {database}"], False)


def test_a_lasting_fault_is_not_waited_for(tmp_path):
    database = str(tmp_path / "window.sqlite")
    with worker(database, patience=86_400) as finder:
        execute(database, sql.text("DROP TABLE story_window_keys"))
        assert said(finder, article("a", TEXT)) == [
            f"cannot use the database {database}: no such table: story_window_keys"
        ]


@pytest.mark.slow
def test_a_restart_of_the_database_is_waited_for(postgres_server, postgres_url):
    with worker(postgres_url, patience=120) as finder:
        said(finder, article("a", TEXT))
        postgres_server.stop()
        restart = threading.Timer(0.3, postgres_server.start)
        restart.start()
        assert said(finder, article("b", TEXT)) == ["b copy a"]
        restart.join()


@pytest.mark.slow
def test_a_long_outage_is_waited_for_once(postgres_server, postgres_url, monkeypatch):
    waits, patiently = [], finder_module.patiently
    with worker(postgres_url, patience=0.2) as finder:
        said(finder, article("a", TEXT))
        monkeypatch.setattr(finder_module, "_REST", 0)
        monkeypatch.setattr(
            finder_module, "patiently", lambda *given: waits.append(given[2]) or patiently(*given)
        )
        postgres_server.stop()
        causes = said(finder, article("b", TEXT)) + said(finder, article("c", TEXT))
        assert [cause.partition("://")[0] for cause in causes] == [
            "cannot use the database postgresql"
        ] * 2
        postgres_server.start()
        assert said(finder, article("b", TEXT)) == ["b copy a"]
    assert waits == [0.2, 0, 0, 0.2]
