"""The index from fingerprints to articles. A key has one row, however many articles have it."""

import functools
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

from pipeline.stream.stories.entries import Entry, keys_in
from pipeline.stream.stories.tables import ARTICLES, KEYS
from transforms.stories.candidates import MOST_CANDIDATES, candidate_scores


class _Statements(NamedTuple):
    look_up: Any
    sizes: Any
    add: Any
    remove: Any


def candidates_of(connection: sql.Connection, entry: Entry, since: float) -> list[int]:
    """Return the articles to compare an entry with, of those that arrived since a time."""
    statements = _statements(connection.dialect.name)
    shared, same_address = Counter[int](), set[int]()
    for key, *numbers in connection.execute(
        statements.look_up, {"keys": keys_in(entry.fingerprints)}
    ):
        (same_address if key & 1 else shared).update(set(numbers) - {None})
    if not (found := [*shared, *same_address]):
        return []
    sizes = dict(connection.execute(statements.sizes, {"numbers": found, "since": since}).all())
    numbers = sorted(sizes)
    scores = candidate_scores(
        [shared[one] for one in numbers], entry.letters, [sizes[one] for one in numbers]
    )
    scores[np.isin(numbers, list(same_address))] = np.inf
    best = np.argsort(-scores, kind="stable")[:MOST_CANDIDATES]
    return sorted(numbers[at] for at in best if scores[at])


def add_keys(connection: sql.Connection, number: int, fingerprints: bytes) -> None:
    """Make an article the latest under each of its keys."""
    values = {"number": number, "keys": keys_in(fingerprints)}
    connection.execute(_statements(connection.dialect.name).add, values)


def remove_keys(connection: sql.Connection, last: int, fingerprints: bytes) -> None:
    """Remove those of the keys that no article after the number ``last`` has."""
    values = {"last": last, "keys": keys_in(fingerprints)}
    connection.execute(_statements(connection.dialect.name).remove, values)


@functools.cache
def _statements(dialect: str) -> _Statements:
    keys, number = _listed(dialect, "keys"), sql.bindparam("number", type_=sql.BigInteger)
    is_asked = _is_among(dialect, KEYS.c.fingerprint, keys)
    insert = (sqlite if dialect == "sqlite" else postgresql).insert(KEYS)
    # Without a WHERE, SQLite would read the ON of ON CONFLICT as a join's.
    rows = keys.add_columns(number.label("earliest"), number.label("latest")).where(sql.true())
    shifted = {
        "latest": number,
        "second_latest": KEYS.c.latest,
        "third_latest": KEYS.c.second_latest,
    }
    return _Statements(
        look_up=sql.select(KEYS).where(is_asked),
        sizes=sql.select(ARTICLES.c.number, ARTICLES.c.letters).where(
            _is_among(dialect, ARTICLES.c.number, _listed(dialect, "numbers")),
            ARTICLES.c.arrived >= sql.bindparam("since"),
        ),
        add=insert.from_select(["fingerprint", "earliest", "latest"], rows).on_conflict_do_update(
            index_elements=["fingerprint"], set_=shifted
        ),
        remove=KEYS.delete().where(is_asked, KEYS.c.latest <= sql.bindparam("last")),
    )


def _listed(dialect: str, name: str) -> sql.Select[Any]:
    """Select the integers of a parameter that is a list. One statement serves any length."""
    given = sql.bindparam(name, type_=sql.JSON)
    each = sql.func.json_each if dialect == "sqlite" else sql.func.json_array_elements_text
    return sql.select(sql.cast(each(given).table_valued("value").c.value, sql.BigInteger))


def _is_among(dialect: str, column: sql.Column[int], listed: sql.Select[Any]) -> Any:
    """For an IN, PostgreSQL would read the whole table, up to some 100,000 rows."""
    if dialect == "sqlite":
        return column.in_(listed)
    return column == sql.any_(sql.func.array(listed.scalar_subquery()))
