import sqlalchemy as sql

from pipeline.analysis.stories.table import MEMBERS, STORIES, store_stories, story_tables
from tests.transforms.stories.reports import article, report
from transforms.stories.story import story_of

FERRY = report("ferry", 2)


def stored(url, *groups):
    """Each letter is an outlet, and its day is its place in the alphabet."""
    articles = ([article(n, FERRY, f"2024-03-{ord(n) - 96:02}") for n in one] for one in groups)
    with story_tables(url) as engine:
        store_stories(engine, (story_of(some)[0] for some in articles))
        joined = MEMBERS.outerjoin(STORIES, MEMBERS.c.story == STORIES.c.identifier, full=True)
        columns = STORIES.c.first, MEMBERS.c.identifier, MEMBERS.c.relation, MEMBERS.c.credited
        with engine.connect() as connection:
            return sorted(map(tuple, connection.execute(sql.select(*columns).select_from(joined))))


def test_a_later_run_adds_and_replaces_and_loses_no_copy(database_url):
    first = stored(database_url, "bc", "xy")
    assert first == [
        ("b", "b", "first", None),
        ("b", "c", "copy", False),
        ("x", "x", "first", None),
        ("x", "y", "copy", False),
    ]
    assert stored(database_url, "bc", "xy") == stored(database_url) == first

    def pairs(*groups):
        return [row[0] + row[1] for row in stored(database_url, *groups)]

    assert pairs("abc", "xz") == ["aa", "ab", "ac", "xx", "xy", "xz"]
    assert pairs("wy") == ["aa", "ab", "ac", "ww", "wy", "xx", "xy", "xz"]
    assert pairs("wy", "xz") == ["aa", "ab", "ac", "ww", "wy", "xx", "xz"]
