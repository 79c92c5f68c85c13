"""The table of articles. ``docs/output.md`` describes it."""

from datetime import UTC, datetime
from typing import Any

import msgspec
import sqlalchemy as sql
from sqlalchemy.dialects.postgresql import JSONB

from pipeline.database.schema import Migration
from pipeline.output.columns import flat_row
from pipeline.output.dialects import Dialect
from transforms.article import first_instant
from transforms.record import Record

SCHEMA_NAME = "articles"
# To change the table, change it here and add the step that leads to it from the last version.
MIGRATIONS: tuple[Migration, ...] = ()
METADATA = sql.MetaData()

_JSON = sql.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
_LISTS = ("images", "videos", "keywords", "links", "topics", "keyphrases", "signals")

ARTICLES = sql.Table(
    "articles",
    METADATA,
    sql.Column("identifier", sql.Text, primary_key=True),
    sql.Column("url", sql.Text),
    sql.Column("source_domain", sql.Text, index=True),
    sql.Column("headline", sql.Text),
    sql.Column("description", sql.Text),
    sql.Column("language", sql.Text, index=True),
    sql.Column("document_type", sql.Text, nullable=False),
    sql.Column("authors", _JSON, nullable=False),
    sql.Column("organizations", _JSON, nullable=False),
    sql.Column("publisher", sql.Text, index=True),
    sql.Column("country", sql.Text),
    sql.Column("country_code", sql.Text, index=True),
    sql.Column("nationality", sql.Text),
    sql.Column("date_published", sql.Text),
    sql.Column("published_at", sql.DateTime(timezone=True), index=True),
    sql.Column("publish_date_estimated", sql.Boolean, nullable=False),
    sql.Column("date_modified", sql.Text),
    sql.Column("date_created", sql.Text),
    sql.Column("top_image", sql.Text),
    *(sql.Column(name, _JSON, nullable=False) for name in _LISTS),
    sql.Column("evidence", _JSON, nullable=False),
    # Last, because SQLite reads through a long value to reach those behind it.
    sql.Column("article_body", sql.Text),
    sql.Column("fandango", _JSON),
    # A B-tree takes no entry over 2,704 bytes, and some URLs are longer.
    sql.Index("ix_articles_url", "url", postgresql_using="hash"),
)


def table_row(record: Record, dialect: Dialect) -> dict[str, Any]:
    """Return an article's columns. They are the same in every dialect, but for ``fandango``."""
    fields = msgspec.structs.asdict(record.article)
    row: dict[str, Any] = msgspec.to_builtins(fields)
    row["published_at"] = _instant(record.article.date_published)
    row["fandango"] = None if dialect == "plain" else flat_row(record, dialect)
    return row


def _instant(date: str | None) -> datetime | None:
    try:
        moment = first_instant(date) if date else None
        return moment and (moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC))
    except (ValueError, OverflowError):  # a user's own stage can set any text, which is kept
        return None
