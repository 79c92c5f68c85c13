"""Reads the table of articles, at any version, and changes nothing."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sql

from pipeline.database.address import shown
from pipeline.database.articles import ARTICLES, MIGRATIONS, SCHEMA_NAME
from pipeline.database.engine import database_errors, open_database
from pipeline.database.schema import has_schema
from pipeline.output.columns import columns_of
from side_inputs.platform.errors import CannotRunError
from transforms.article import Article, readable_article

_KEY = ARTICLES.c.identifier
# Each query is a transaction of its own, so that a slow reader holds up no writer.
_ROWS_A_QUERY = 200


class KeyRange(NamedTuple):
    """The rows from the identifier ``start`` to before ``end``. None leaves a side open."""

    start: str | None = None
    end: str | None = None


def key_ranges(url: str, rows_each: int) -> list[tuple[KeyRange, int]]:
    """Cut the table into ranges, each with its number of rows."""
    numbered = sql.select(_KEY, sql.func.row_number().over(order_by=_KEY).label("n")).subquery()
    is_first = (numbered.c.n - 1) % rows_each == 0
    with _table(url) as engine, engine.connect() as connection:
        starts = connection.scalars(
            sql.select(numbered.c.identifier).where(is_first).order_by(numbered.c.n)
        ).all()
        total = connection.scalar(sql.select(sql.func.count()).select_from(ARTICLES)) or 0
    bounds = [None, *starts[1:], None]
    return [
        (KeyRange(*bounds[n : n + 2]), min(rows_each, max(total - n * rows_each, 0)))
        for n in range(len(starts))
    ]


def read_rows(url: str, keys: KeyRange) -> Iterator[Article]:
    """Yield the articles of a range, by identifier."""
    with _table(url) as engine:
        there = {column["name"] for column in sql.inspect(engine).get_columns(ARTICLES.name)}
        columns = [
            ARTICLES.c[one.name].label(key)
            for key, one in columns_of("plain").items()
            if one.name in there
        ]
        query = sql.select(*columns).order_by(_KEY).limit(_ROWS_A_QUERY)
        query = query if keys.end is None else query.where(keys.end > _KEY)
        onward = query if keys.start is None else query.where(keys.start <= _KEY)
        while True:
            with engine.connect() as connection:
                rows = connection.execute(onward).mappings().all()
            yield from (readable_article(dict(row)) for row in rows)
            if len(rows) < _ROWS_A_QUERY:
                return
            onward = query.where(rows[-1]["identifier"] < _KEY)


@contextlib.contextmanager
def _table(url: str) -> Iterator[sql.Engine]:
    engine = open_database(url, create=False)
    try:
        if not has_schema(engine, SCHEMA_NAME, MIGRATIONS):
            raise CannotRunError(
                f"the database {shown(engine.url)} has no articles of newsprep's: "
                "name the one that newsprep run was given as --database"
            )
        with database_errors(engine):
            yield engine
    finally:
        engine.dispose()
