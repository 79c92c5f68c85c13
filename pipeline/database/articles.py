"""The table of articles. ``docs/output.md`` describes it."""

from collections.abc import Mapping
from typing import Any

import msgspec
import sqlalchemy as sql
from msgspec import inspect
from sqlalchemy.dialects.postgresql import JSONB

from pipeline.database.schema import Migration
from pipeline.output.columns import Column, columns_of
from pipeline.output.versions.times import instant
from pipeline.output.versions.version import Version, stored_version
from transforms.article import Article, readable_article


def _add_origins(connection: sql.Connection) -> None:
    kind = _JSON.compile(connection.dialect)
    connection.exec_driver_sql(f"ALTER TABLE articles ADD COLUMN origins {kind}")


SCHEMA_NAME = "articles"
# A new field of Article becomes a column by itself. Any other change needs a step here.
MIGRATIONS: tuple[Migration, ...] = (_add_origins,)
METADATA = sql.MetaData()

_JSON = sql.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
_SCALARS = {
    inspect.StrType: sql.Text,
    inspect.BoolType: sql.Boolean,
    inspect.IntType: sql.BigInteger,
    inspect.FloatType: sql.Double,
}
_COLUMNS = columns_of("plain")


def _column(column: Column) -> sql.Column[Any]:
    """Its default is what the rows that were there get when a table gains the column."""
    default = getattr(Article(), column.name)
    return sql.Column(
        column.name,
        _SCALARS.get(type(column.kind), _JSON),
        primary_key=column.name == "identifier",
        nullable=column.is_optional,
        index=column.is_filtered_by,
        server_default=None if default in (None, "") else _literal(default),
    )


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


ARTICLES = sql.Table(
    "articles",
    METADATA,
    *(_column(column) for key, column in _COLUMNS.items() if key != "articleBody"),
    sql.Column("published_at", sql.DateTime(timezone=True), index=True),
    # Last, because SQLite reads through a long value to reach those behind it.
    _column(_COLUMNS["articleBody"]),
    sql.Column("fandango", _JSON),
    sql.Column("origins", _JSON),
    # A B-tree takes no entry over 2,704 bytes, and some URLs are longer.
    sql.Index("ix_articles_url", "url", postgresql_using="hash"),
    sql.Index(
        "ix_articles_entities",
        "entities",
        postgresql_using="gin",
        postgresql_ops={"entities": "jsonb_path_ops"},
    ).ddl_if(dialect="postgresql"),
)


def table_row(version: Version) -> dict[str, Any]:
    """Return an article's columns. They are the same in every dialect, but for ``fandango``."""
    row: dict[str, Any] = msgspec.to_builtins(msgspec.structs.asdict(version.article))
    row["published_at"] = instant(version.article.date_published)
    row["fandango"] = None if version.dialect == "plain" else version.flat_row()
    row["origins"] = version.packed_origins()
    return row


def row_version(row: Mapping[str, Any]) -> Version:
    article = readable_article({key: row[column.name] for key, column in _COLUMNS.items()})
    return stored_version(row["fandango"] or {}, row["origins"], article)
