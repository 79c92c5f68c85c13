"""Inserts rows, or replaces those that are there."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

# PostgreSQL stores no NUL, in text or in JSON, and UTF-8 has no lone surrogates.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def upsert(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Write rows by primary key, in the caller's transaction. Of two with one key, the last wins.

    A column that a row leaves out keeps its value. A NUL character is stored as U+FFFD.
    """
    keys = [column.name for column in table.primary_key]
    by_key: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in map(storable, rows):
        by_key.setdefault(tuple(row[key] for key in keys), {}).update(row)
    # Writers that all lock their rows in one order cannot deadlock.
    ordered = (by_key[key] for key in sorted(by_key))
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    for columns, alike in itertools.groupby(ordered, key=frozenset):
        insert = dialect.insert(table)
        changes = {name: insert.excluded[name] for name in sorted(columns.difference(keys))}
        statement = (
            insert.on_conflict_do_update(index_elements=keys, set_=changes)
            if changes
            else insert.on_conflict_do_nothing(index_elements=keys)
        )
        connection.execute(statement, list(alike))


def storable(value: Any) -> Any:
    """Return a value with U+FFFD for each character in it that a database would refuse."""
    if isinstance(value, str):
        return value if value.isascii() and "\0" not in value else _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    if isinstance(value, Mapping):
        return {storable(key): storable(item) for key, item in value.items()}
    return value
