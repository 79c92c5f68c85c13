"""A real window, and ways to look into it."""

import contextlib

import sqlalchemy as sql

from pipeline.database.engine import engine_for
from pipeline.stream.stories.finder import CopyFinder
from pipeline.stream.stories.preparation import prepare_window
from pipeline.stream.stories.tables import ARTICLES, KEYS, STATE
from pipeline.stream.stories.window import Window


@contextlib.contextmanager
def worker(database, patience=5, **window):
    prepare_window(database)
    with contextlib.closing(CopyFinder(Window(database, **window), patience)) as finder:
        yield finder


def said(finder, *articles):
    """Give the articles in one batch. Return each report in three words, and each cause."""
    lines = []
    for found in finder.find(articles):
        if isinstance(found, str):
            lines.append(found)
        else:
            lines += [f"{one.identifier} {one.relation} {one.source.identifier}" for one in found]
    return lines


def execute(database, statement):
    engine = engine_for(database)
    try:
        with engine.begin() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else None
    finally:
        engine.dispose()


def sizes(database):
    """Return the number of articles and of keys."""
    counts = (sql.select(sql.func.count()).select_from(table) for table in (ARTICLES, KEYS))
    return tuple(execute(database, count)[0][0] for count in counts)


def wait(finder, database, days):
    """Let time pass with no arrival, and then have a batch come."""
    execute(database, STATE.update().values(seen=STATE.c.seen - days * 86_400))
    finder.find([])
