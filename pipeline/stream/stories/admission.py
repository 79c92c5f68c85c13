"""Takes articles into the window, and lets the oldest go."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sql

from pipeline.database.address import shown
from pipeline.database.engine import exclusively
from pipeline.stream.stories.entries import Entry
from pipeline.stream.stories.keys import add_keys, candidates_of, remove_keys
from pipeline.stream.stories.tables import ARTICLES, SCHEMA_NAME, STATE
from pipeline.stream.stories.window import Window
from side_inputs.platform.errors import CannotRunError
from transforms.stories import fingerprints

# A time with no arrivals counts as this part of the window at most. So a long stop, whose backlog
# has yet to be read, does not empty the window, and neither does a clock that is set wrongly.
_LONGEST_PAUSE = 0.25
# A batch removes as many articles as it brings, and this many more. So none waits for long.
_SPARE_REMOVALS = 20
# The database's, so that workers whose clocks differ agree.
_NOW = sql.cast(sql.extract("epoch", sql.func.now()), sql.Double).label("now")


class Admitted(NamedTuple):
    """An article's number, and those of the earlier articles to compare it with."""

    number: int
    candidates: list[int]


def admit(engine: sql.Engine, window: Window, entries: Sequence[Entry]) -> list[Admitted]:
    """Store the entries that are new. One that is there already gets the answer that it got then.

    Workers take turns at this, so of any two articles one is the later, and finds the other.
    """
    with exclusively(engine, SCHEMA_NAME) as connection:
        state = connection.execute(sql.select(STATE, _NOW)).one()
        if state.fingerprint_version != fingerprints.VERSION:
            raise CannotRunError(
                f"another version of newsprep has taken over the window in {shown(engine.url)}"
            )
        clock = state.clock + min(max(0, state.now - state.seen), _LONGEST_PAUSE * window.seconds)
        since, last = clock - window.seconds, state.last_number
        known = _known(connection, entries)
        for entry in entries:
            if entry.digest not in known:
                last += 1
                known[entry.digest] = new = Admitted(last, candidates_of(connection, entry, since))
                row = entry._asdict() | new._asdict() | {"arrived": clock}
                connection.execute(ARTICLES.insert(), row)
                add_keys(connection, last, entry.fingerprints)
        _expire(connection, since, last - window.most_articles, len(entries) + _SPARE_REMOVALS)
        moved = {"last_number": last, "clock": clock, "seen": state.now}
        connection.execute(STATE.update(), moved)
    return [known[entry.digest] for entry in entries]


def _known(connection: sql.Connection, entries: Sequence[Entry]) -> dict[bytes, Admitted]:
    rows = connection.execute(
        sql.select(ARTICLES.c.digest, ARTICLES.c.number, ARTICLES.c.candidates).where(
            ARTICLES.c.digest.in_([entry.digest for entry in entries])
        )
    )
    return {row.digest: Admitted(row.number, row.candidates) for row in rows}


def _expire(connection: sql.Connection, since: float, last_surplus: int, most: int) -> None:
    def is_over(row: Any) -> bool:
        return bool(row.arrived < since or row.number <= last_surplus)

    oldest = sql.select(ARTICLES.c.number, ARTICLES.c.arrived, ARTICLES.c.fingerprints)
    rows = connection.execute(oldest.order_by(ARTICLES.c.number).limit(most)).all()
    if over := list(itertools.takewhile(is_over, rows)):
        remove_keys(connection, over[-1].number, b"".join(row.fingerprints for row in over))
        connection.execute(ARTICLES.delete().where(ARTICLES.c.number <= over[-1].number))
