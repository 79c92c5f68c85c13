"""Makes a window's tables before the job starts, or brings them up to date."""

import dataclasses
import logging

import sqlalchemy as sql

from pipeline.database.address import database_url, shown
from pipeline.database.engine import database_errors, exclusively, open_database
from pipeline.database.schema import ensure_schema
from pipeline.sources.kafka.connection import Kafka, topic_id
from pipeline.stream.stories.entries import article_in, entry_of
from pipeline.stream.stories.keys import add_keys
from pipeline.stream.stories.tables import ARTICLES, KEYS, METADATA, MIGRATIONS, SCHEMA_NAME, STATE
from pipeline.stream.stories.window import Window, own_file
from transforms.stories import fingerprints

_ARTICLES_AT_ONCE = 500

log = logging.getLogger("newsprep")


def prepared(window: Window, kafka: Kafka) -> Window:
    """Return the window with its database ready, and tell the user where that is."""
    topic = str(kafka.stories_topic)
    database = window.database or own_file(topic, topic_id(kafka, topic))
    count = prepare_window(database)
    held = f"{count:,} article{'' if count == 1 else 's'}"
    where = shown(database_url(database))
    log.info("Copies are reported on %s. The window has %s, in %s.", topic, held, where)
    return dataclasses.replace(window, database=database)


def prepare_window(database: str) -> int:
    """Return how many articles the window holds. Raise CannotRunError if it cannot be used.

    Workers create nothing. One that made a file of its own would miss the others' articles.
    """
    engine = open_database(database)
    try:
        ensure_schema(engine, SCHEMA_NAME, METADATA, MIGRATIONS)
        with database_errors(engine), exclusively(engine, SCHEMA_NAME) as connection:
            state = connection.execute(sql.select(STATE)).one_or_none()
            if state is None:
                empty = {"id": 1, "last_number": 0, "clock": 0, "seen": 0}
                connection.execute(STATE.insert(), empty | {"fingerprint_version": 0})
            elif state.fingerprint_version != fingerprints.VERSION:
                log.info("Indexing the window in %s again, for this version.", shown(engine.url))
                _index_again(connection)
            # Written in any case, which shows now if the account may only read.
            connection.execute(STATE.update(), {"fingerprint_version": fingerprints.VERSION})
            first = connection.scalar(sql.select(sql.func.min(ARTICLES.c.number)))
            return int(state.last_number - first + 1) if state and first else 0
    finally:
        engine.dispose()


def _index_again(connection: sql.Connection) -> None:
    connection.execute(KEYS.delete())
    stored = sql.select(ARTICLES.c.number, ARTICLES.c.content).order_by(ARTICLES.c.number)
    number = 0
    while rows := connection.execute(
        stored.where(ARTICLES.c.number > number).limit(_ARTICLES_AT_ONCE)
    ).all():
        for number, content in rows:
            entry = entry_of(article_in(content))
            changes = {"letters": entry.letters, "fingerprints": entry.fingerprints}
            connection.execute(ARTICLES.update().where(ARTICLES.c.number == number), changes)
            add_keys(connection, number, entry.fingerprints)
