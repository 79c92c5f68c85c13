"""Stores articles: waits out a passing fault, and sets a bad row aside."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from pipeline.database.address import shown
from pipeline.database.articles import ARTICLES, METADATA, MIGRATIONS, SCHEMA_NAME
from pipeline.database.engine import cause_of, database_errors, engine_for, open_database
from pipeline.database.faults import is_a_rows_fault, is_forbidden, may_pass, refuses_any_row
from pipeline.database.merging import merge_rows
from pipeline.database.patience import patiently
from pipeline.database.schema import ensure_schema, upgrade
from pipeline.database.upsert import storable
from pipeline.output.versions.merge import Written
from pipeline.output.versions.version import Version
from side_inputs.platform.errors import CannotRunError

T = TypeVar("T")

# Long enough for a server to restart, and well short of Flink's ten minutes for a checkpoint.
PATIENCE_SECONDS = 60.0
# PostgreSQL indexes no key over 2,704 bytes, unless it happens to compress. One limit below
# that holds for both databases.
MAX_IDENTIFIER_BYTES = 2048


def check_database(url: str) -> None:
    """Make or upgrade the table of articles, or raise CannotRunError within seconds."""
    engine = open_database(url)
    try:
        ensure_schema(engine, SCHEMA_NAME, METADATA, MIGRATIONS)
    finally:
        engine.dispose()


def count_articles(url: str) -> int | None:
    """Count the rows, creating nothing. None if the account may not read them."""
    engine = engine_for(url)
    if engine.name == "sqlite" and not Path(shown(engine.url)).exists():
        return 0
    try:
        with database_errors(engine), engine.connect() as connection:
            if not sql.inspect(connection).has_table(ARTICLES.name):
                return 0
            try:
                return connection.scalar(sql.select(sql.func.count()).select_from(ARTICLES))
            except SQLAlchemyError as error:
                if is_forbidden(error):
                    return None
                raise
    finally:
        engine.dispose()


class ArticleStore:
    """The table of articles in one database, for one thread."""

    def __init__(self, url: str, patience: float = PATIENCE_SECONDS) -> None:
        self._engine = engine_for(url)
        self._patience = patience
        self._has_schema = False

    def close(self) -> None:
        self._engine.dispose()

    def write(self, versions: Sequence[Version]) -> Written:
        """Merge versions into their rows. When it returns, all but the rejected are committed.

        A fault that is no row's, and that does not pass in time, is a CannotRunError.
        """
        written = Written()
        for place, version in enumerate(versions):
            if why := _unfit(version.article.identifier):
                written.rejected[place] = why
        fit = [place for place in range(len(versions)) if place not in written.rejected]
        waiting = [fit] if fit else []
        while waiting:
            places = waiting.pop()
            some = [versions[place] for place in places]
            try:
                written.changes.update(self._patiently(partial(merge_rows, versions=some)))
            except SQLAlchemyError as error:
                if len(places) > 1:
                    # The earlier half goes first, so that duplicates keep their order.
                    waiting += [places[len(places) // 2 :], places[: len(places) // 2]]
                    continue
                probe = partial(refuses_any_row, error=error, dialect=some[0].dialect)
                if not written.changes["added"] and self._patiently(probe):
                    raise self._outage(f"it refuses every row: {cause_of(error)}") from None
                written.rejected[places[0]] = cause_of(error)
        return written

    def _patiently(self, action: Callable[[sql.Connection], T]) -> T:
        """Try until passing faults are over. Only a row's fault is raised as it came."""

        def attempt() -> T:
            with self._engine.connect() as connection:
                if not self._has_schema:
                    upgrade(connection, SCHEMA_NAME, METADATA, MIGRATIONS)
                    self._has_schema = True
                return action(connection)

        try:
            return patiently(self._engine, attempt, self._patience)
        except SQLAlchemyError as error:
            if self._has_schema and is_a_rows_fault(error):
                raise
            tried = f"; tried for {self._patience:g} s" if may_pass(error) else ""
            raise self._outage(cause_of(error) + tried) from None

    def _outage(self, why: str) -> CannotRunError:
        return CannotRunError(f"cannot write to the database {shown(self._engine.url)}: {why}")


def _unfit(identifier: str) -> str | None:
    if storable(identifier) != identifier:  # mended, it could replace another article
        return "its identifier holds a NUL or a broken character"
    if (size := len(identifier.encode())) > MAX_IDENTIFIER_BYTES:
        return f"its identifier has {size:,} bytes, and the limit is {MAX_IDENTIFIER_BYTES:,}"
    return None
