"""What the window remembers, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sql

from pipeline.stream.stories import matching
from pipeline.stream.stories.tables import ARTICLES
from tests.pipeline.stream.stories.windows import execute, said, sizes, wait, worker
from tests.transforms.stories.reports import article, report
from transforms.stories.profile import Profile

TEXT = report("ferry")


def keys_of(*articles):
    return len({key for one in articles for key in Profile(one).keys().tolist()})


def test_articles_that_are_delivered_again_give_what_they_gave(database_url):
    original, copy = article("z", TEXT), article("a", TEXT)
    with worker(database_url) as finder:
        assert said(finder, original, original) == []
        first = finder.find([copy])
    with worker(database_url) as finder:
        assert (said(finder, original), finder.find([copy])) == ([], first)
        assert said(finder, copy) == ["a copy z"]
    assert sizes(database_url) == (2, keys_of(original, copy))


def test_of_two_copies_that_arrive_at_once_on_two_workers_one_is_reported(database_url):
    together, rounds = threading.Barrier(2), 15

    def take(outlet):
        with worker(database_url) as finder:
            found = []
            for number in range(rounds):
                one = article(f"{outlet}-{number}", report(number))
                together.wait(60)
                found.append(said(finder, one))
            return found

    with ThreadPoolExecutor(2) as pool:
        found = [here + there for here, there in zip(*pool.map(take, "ab"), strict=True)]
    for number, lines in enumerate(found):
        assert lines in ([f"a-{number} copy b-{number}"], [f"b-{number} copy a-{number}"])


def test_an_article_leaves_after_the_windows_days_with_all_its_keys(database_url):
    old, young = article("old", TEXT), article("young", report("bridge"))
    with worker(database_url, days=4) as finder:
        said(finder, old)
        for _ in range(3):
            wait(finder, database_url, days=1)
        said(finder, young)
        assert sizes(database_url) == (2, keys_of(old, young))
        for _ in range(2):
            wait(finder, database_url, days=1)
        assert sizes(database_url) == (1, keys_of(young))
        copies = article("b", TEXT), article("c", young.article_body)
        assert said(finder, *copies) == ["c copy young"]


def test_one_that_is_over_but_not_yet_removed_is_not_reported(tmp_path):
    database = str(tmp_path / "window.sqlite")
    with worker(database, days=1) as finder:
        said(finder, article("a", TEXT))
        execute(database, ARTICLES.update().values(arrived=ARTICLES.c.arrived - 2 * 86_400))
        assert said(finder, article("b", TEXT)) == []


def test_the_oldest_leave_a_full_window_and_their_copies_stay(database_url):
    articles = [article(f"a{number}", report(number)) for number in range(5)]
    copy = article("b", report(0))
    with worker(database_url, most_articles=3) as finder:
        said(finder, *articles, copy)
        assert sizes(database_url) == (3, keys_of(*articles[-2:], copy))
        assert said(finder, article("c", report(0))) == ["c copy b"]


@pytest.mark.parametrize("date", ["9999-12-31T23:59:59+00:00", "0001-01-01", "1970"])
def test_a_date_far_off_does_not_move_the_window(date, tmp_path):
    with worker(str(tmp_path / "window.sqlite")) as finder:
        assert said(finder, article("a", TEXT, "2024-03-05")) == []
        assert said(finder, article("odd", report("odd"), date, date_created=date)) == []
        assert said(finder, article("b", TEXT, "2024-03-06")) == ["b copy a"]
        (line,) = said(finder, article("c", report("odd"), "2024-03-06"))
        assert line == ("odd copy c" if date > "2024" else "c copy odd")


@pytest.mark.parametrize("days", [3650, -3650])
def test_neither_does_a_long_stop_or_a_clock_that_is_set_wrongly(days, database_url):
    with worker(database_url) as finder:
        said(finder, article("a", TEXT))
        wait(finder, database_url, days)
        assert said(finder, article("b", TEXT)) == ["b copy a"]


def test_a_large_story_takes_no_more_comparisons_or_keys_for_each_copy(tmp_path, monkeypatch):
    compared, compare = [], matching.compare
    monkeypatch.setattr(matching, "compare", lambda *two: compared.append(two) or compare(*two))
    database, counts = str(tmp_path / "window.sqlite"), []
    with worker(database) as finder:
        said(finder, original := article("a", TEXT))
        for number in range(100):
            compared.clear()
            assert said(finder, article(f"c{number}", TEXT)) == [f"c{number} copy a"]
            counts.append(len(compared))
    assert counts == [1, 2, 3] + [4] * 97
    assert sizes(database) == (101, keys_of(original) + 100)  # each has its address


def test_what_is_stored_of_a_huge_article_is_bounded(tmp_path):
    database, text = str(tmp_path / "window.sqlite"), report("book", 5000)
    fields = {"headline": text, "description": text, "extra": {"note": text}}
    with worker(database) as finder:
        assert said(finder, *(article(name, text, **fields) for name in "ab")) == ["b copy a"]
    assert execute(database, sql.select(sql.func.length(ARTICLES.c.content)))[0][0] < 200_000
