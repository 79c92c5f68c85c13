"""Finds the copies among a worker's articles. No fault here stops the articles themselves."""

import functools
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql

from pipeline.database.address import shown
from pipeline.database.engine import database_errors, engine_for
from pipeline.database.patience import patiently
from pipeline.database.store import PATIENCE_SECONDS
from pipeline.stream.stories.admission import admit
from pipeline.stream.stories.entries import Entry, entry_of, trimmed
from pipeline.stream.stories.matching import match_article
from pipeline.stream.stories.reports import Report
from pipeline.stream.stories.window import Window
from side_inputs.platform.errors import CannotRunError
from transforms.article import Article

T = TypeVar("T")

# In an outage, each try at the database is followed by a rest this many times as long.
_REST = 10
_LONGEST_REST_SECONDS = 120.0
# PostgreSQL would wait for ever, for a lock or for a worker that froze while it held one.
_TIME_LIMITS = "SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s'"

log = logging.getLogger("newsprep")


class CopyFinder:
    """A prepared window, for one thread."""

    def __init__(self, window: Window, patience: float = PATIENCE_SECONDS) -> None:
        assert window.database
        self._window, self._patience = window, patience
        self._engine = engine_for(window.database)
        if self._engine.name != "sqlite":
            sql.event.listen(self._engine, "connect", _limit_time)
        self._outage: str | None = None
        self._next_try = 0.0

    def close(self) -> None:
        self._engine.dispose()

    def find(self, articles: Sequence[Article]) -> list[list[Report] | str]:
        """Return, for each article, its reports or else the cause of its failure.

        An article that is given again gets its reports again. The first outage of the database is
        waited for. Once that has been in vain, articles fail at once until it is back.
        """
        articles = [trimmed(article) for article in articles]
        entries = [_or_cause(entry_of, article) for article in articles]
        fit = [entry for entry in entries if isinstance(entry, Entry)]
        admitted = _or_cause(self._ask, admit, self._window, fit)
        if isinstance(admitted, str):
            return [entry if isinstance(entry, str) else admitted for entry in entries]
        answers = iter(admitted)
        return [
            entry
            if isinstance(entry, str)
            else _or_cause(self._ask, match_article, article, next(answers))
            for article, entry in zip(articles, entries, strict=True)
        ]

    def _ask(self, action: Callable[..., T], *arguments: Any) -> T:
        engine, started = self._engine, time.monotonic()
        if self._outage and started < self._next_try:
            raise CannotRunError(self._outage)
        if engine.name == "sqlite" and not Path(shown(engine.url)).exists():
            raise CannotRunError(f"this worker finds no database {shown(engine.url)}")
        attempt = functools.partial(action, engine, *arguments)
        try:
            with database_errors(engine):
                answer = patiently(engine, attempt, 0 if self._outage else self._patience)
        except CannotRunError as error:
            if self._outage:
                rest = min(_REST * (time.monotonic() - started), _LONGEST_REST_SECONDS)
                self._next_try = time.monotonic() + rest
            else:
                log.warning("Articles go on, but are not checked for copies: %s", error)
            self._outage = str(error)
            raise
        self._outage = None
        return answer


def _or_cause(action: Callable[..., T], *arguments: Any) -> T | str:
    try:
        return action(*arguments)
    except CannotRunError as error:
        return str(error)
    except Exception as error:  # noqa: BLE001 - it becomes a failure, which can be replayed
        return f"{type(error).__name__}: {error}"


def _limit_time(connection: Any, _: object) -> None:
    connection.execute(_TIME_LIMITS)
    connection.commit()
