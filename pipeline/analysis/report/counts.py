"""Exact counts of names by month. A corpus has ever more names, so they are kept on disk."""

import re
import sqlite3
import unicodedata
from collections import Counter
from typing import NamedTuple

# So many rows wait in memory, to be written together.
_WAITING_ROWS = 20_000
_MAX_NAME_CHARS = 200
_UNSPOKEN = re.compile(r"\.(?!\d)|\u200b")


class Found(NamedTuple):
    """A thing in one article."""

    key: str
    name: str
    times: int


class Named(NamedTuple):
    """``name`` is the commonest spelling. What ``times`` counts depends on the kind."""

    key: str
    name: str
    articles: int
    times: int


def key_of(name: str) -> str:
    """Return what "U.S." and "US" share, or "Mostly False" and "mostly_false"."""
    plain = unicodedata.normalize("NFKC", name[:_MAX_NAME_CHARS]).casefold().replace("_", " ")
    return " ".join(_UNSPOKEN.sub("", plain).split())[:_MAX_NAME_CHARS]


class MonthlyCounts:
    """Counts for each kind of thing, such as ``person``. A month is the start of an ISO date."""

    def __init__(self) -> None:
        # With no name, SQLite keeps a few megabytes in memory and the rest in a temporary file.
        self._database = sqlite3.connect("")
        self._database.execute(
            "CREATE TABLE counts (kind, key, month, name, articles, times,"
            " PRIMARY KEY (kind, key, month, name)) WITHOUT ROWID"
        )
        self._articles: Counter[tuple[str, str, str, str]] = Counter()
        self._times: Counter[tuple[str, str, str, str]] = Counter()

    def add(self, kind: str, month: str, found: list[Found]) -> None:
        """Count one article."""
        seen = set()
        for key, name, times in found:
            row = (kind, key, month, name[:_MAX_NAME_CHARS])
            self._articles[row] += key not in seen
            self._times[row] += times
            seen.add(key)
        if len(self._times) >= _WAITING_ROWS:
            self._write()

    def most(self, kind: str, rows: int, by_times: bool = False) -> list[Named]:
        """Return the things that are in most articles, or are there most times."""
        self._write()
        found = self._database.execute(
            "SELECT key, sum(articles), sum(times) FROM counts WHERE kind = ? GROUP BY key"
            f" ORDER BY {'3 DESC, 2' if by_times else '2 DESC, 3'} DESC, 1 LIMIT ?",
            (kind, rows),
        ).fetchall()
        return [Named(key, self._name(kind, key), *counts) for key, *counts in found]

    def total(self, kind: str) -> tuple[int, int]:
        """Return how many things there are, and how many times in all."""
        self._write()
        query = "SELECT count(DISTINCT key), coalesce(sum(times), 0) FROM counts WHERE kind = ?"
        things, times = self._database.execute(query, (kind,)).fetchone()
        return things, times

    def months(self, kind: str, key: str) -> dict[str, tuple[int, int]]:
        """Return one thing's articles and times in each month."""
        self._write()
        found = self._database.execute(
            "SELECT month, sum(articles), sum(times) FROM counts WHERE kind = ? AND key = ?"
            " GROUP BY month",
            (kind, key),
        )
        return {month: (articles, times) for month, articles, times in found}

    def usual_names(self, kind: str, share: float, fewest: int) -> list[tuple[str, str]]:
        """Return each key that has one name at least so many times, and in such a share of them."""
        self._write()
        return self._database.execute(
            "SELECT key, name FROM (SELECT key, name, sum(times) AS n,"
            " sum(sum(times)) OVER (PARTITION BY key) AS whole"
            " FROM counts WHERE kind = ? GROUP BY key, name) WHERE n >= ? AND n >= ? * whole",
            (kind, fewest, share),
        ).fetchall()

    def move(self, kind: str, key: str, to: str) -> None:
        """Count one thing as another, which has been counted too."""
        if months := self.months(kind, key):
            name = self._name(kind, to)
            self._database.execute("DELETE FROM counts WHERE kind = ? AND key = ?", (kind, key))
            for month, (articles, times) in months.items():
                self._articles[kind, to, month, name] = articles
                self._times[kind, to, month, name] = times

    def close(self) -> None:
        self._database.close()

    def _name(self, kind: str, key: str) -> str:
        query = (
            "SELECT name FROM counts WHERE kind = ? AND key = ? GROUP BY name"
            " ORDER BY sum(articles) DESC, sum(times) DESC, name LIMIT 1"
        )
        return str(self._database.execute(query, (kind, key)).fetchone()[0])

    def _write(self) -> None:
        if not self._times:
            return
        with self._database:
            self._database.executemany(
                "INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (kind, key, month, name)"
                " DO UPDATE SET articles = articles + excluded.articles,"
                " times = times + excluded.times",
                ((*row, self._articles[row], times) for row, times in sorted(self._times.items())),
            )
        self._articles.clear()
        self._times.clear()
