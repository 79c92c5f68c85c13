"""The tables that hold a window."""

import sqlalchemy as sql

from pipeline.database.schema import Migration

SCHEMA_NAME = "story window"
# Add one whenever the tables change, or what ``entries`` packs into them.
MIGRATIONS: tuple[Migration, ...] = ()
METADATA = sql.MetaData()

# SQLite stores a row under its primary key only if that is declared an INTEGER.
_NUMBER = sql.BigInteger().with_variant(sql.Integer, "sqlite")

# One row. ``clock`` is the window's own, in seconds, and ``seen`` the database's at that time.
STATE = sql.Table(
    "story_window",
    METADATA,
    sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("fingerprint_version", sql.Integer, nullable=False),
    sql.Column("last_number", sql.BigInteger, nullable=False),
    sql.Column("clock", sql.Double, nullable=False),
    sql.Column("seen", sql.Double, nullable=False),
)

# Articles are numbered as they arrive. ``candidates`` are the earlier ones to compare it with, and
# ``source`` is the one that it was found to copy.
ARTICLES = sql.Table(
    "story_window_articles",
    METADATA,
    sql.Column("number", _NUMBER, primary_key=True, autoincrement=False),
    sql.Column("digest", sql.LargeBinary, nullable=False, unique=True),
    sql.Column("arrived", sql.Double, nullable=False),
    sql.Column("letters", sql.Integer, nullable=False),
    sql.Column("source", sql.BigInteger),
    sql.Column("candidates", sql.JSON, nullable=False),
    sql.Column("fingerprints", sql.LargeBinary, nullable=False),
    sql.Column("content", sql.LargeBinary, nullable=False),
)

# Of all the articles that have a fingerprint, the earliest and the three latest.
KEYS = sql.Table(
    "story_window_keys",
    METADATA,
    sql.Column("fingerprint", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("earliest", sql.BigInteger, nullable=False),
    sql.Column("latest", sql.BigInteger, nullable=False),
    sql.Column("second_latest", sql.BigInteger),
    sql.Column("third_latest", sql.BigInteger),
)
