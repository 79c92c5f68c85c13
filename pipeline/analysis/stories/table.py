"""The tables of stories. ``docs/stories.md`` describes them."""

import contextlib
import hashlib
import uuid
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import sqlalchemy as sql

from pipeline.database.engine import database_errors, exclusively, open_database
from pipeline.database.schema import ensure_schema
from pipeline.database.upsert import upsert
from transforms.stories.story import Member, Story

METADATA = sql.MetaData()
STORIES = sql.Table(
    "stories",
    METADATA,
    sql.Column("identifier", sql.Text, primary_key=True),
    sql.Column("first", sql.Text),
    sql.Column("first_because", sql.Text),
    sql.Column("run", sql.Text, nullable=False),
)
MEMBERS = sql.Table(
    "story_members",
    METADATA,
    sql.Column("story", sql.Text, primary_key=True),
    # A digest of the identifier and the URL, either of which may be too long for an index.
    sql.Column("article", sql.Text, primary_key=True, index=True),
    sql.Column("identifier", sql.Text, nullable=False),
    sql.Column("url", sql.Text),
    sql.Column("site", sql.Text),
    sql.Column("publisher", sql.Text),
    sql.Column("headline", sql.Text),
    sql.Column("date_published", sql.Text),
    sql.Column("relation", sql.Text, nullable=False),
    sql.Column("shared", sql.Double, nullable=False),
    sql.Column("credited", sql.Boolean),
    sql.Column("agency", sql.Text),
    sql.Column("run", sql.Text, nullable=False),
)
_ROWS_AT_ONCE = 5000


@contextlib.contextmanager
def story_tables(url: str) -> Iterator[sql.Engine]:
    engine = open_database(url)
    try:
        ensure_schema(engine, "stories", METADATA)
        with database_errors(engine):
            yield engine
    finally:
        engine.dispose()


def store_stories(engine: sql.Engine, stories: Iterable[Story]) -> None:
    """Add a run's stories, all or none. A stored story goes if these have all of its members."""
    run = uuid.uuid4().hex
    heads: list[dict[str, Any]] = []
    members: list[dict[str, Any]] = []
    with exclusively(engine, STORIES.name) as connection:
        for story in stories:
            first = {"first": story.first, "first_because": story.first_because}
            heads.append({"identifier": story.identifier, **first, "run": run})
            members += [_row(story, member, run) for member in story.members]
            if len(members) >= _ROWS_AT_ONCE:
                upsert(connection, STORIES, heads)
                upsert(connection, MEMBERS, members)
                heads, members = [], []
        upsert(connection, STORIES, heads)
        upsert(connection, MEMBERS, members)
        _drop_outdated(connection, run)


def _row(story: Story, member: Member, run: str) -> dict[str, Any]:
    values = msgspec.structs.asdict(member).items()
    name = member.identifier, member.url or member.headline
    article = hashlib.sha256(msgspec.json.encode(name)).hexdigest()[:32]
    row = {key: None if value is msgspec.UNSET else value for key, value in values}
    return row | {"story": story.identifier, "article": article, "run": run}


def _drop_outdated(connection: sql.Connection, run: str) -> None:
    new, left = MEMBERS.alias(), MEMBERS.alias()

    def is_placed_anew(rows: sql.FromClause) -> sql.ColumnElement[bool]:
        return sql.exists().where(new.c.article == rows.c.article, new.c.run == run)

    has_others = sql.exists().where(left.c.story == STORIES.c.identifier, ~is_placed_anew(left))
    connection.execute(STORIES.delete().where(STORIES.c.run != run, ~has_others))
    story = sql.select(STORIES.c.run).where(STORIES.c.identifier == MEMBERS.c.story)
    has_moved = (MEMBERS.c.run != run) & (story.scalar_subquery() == run) & is_placed_anew(MEMBERS)
    connection.execute(MEMBERS.delete().where(~story.exists() | has_moved))
