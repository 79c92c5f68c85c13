"""The table of keywords. ``docs/keyphrases.md`` describes it."""

import contextlib
import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sql

from pipeline.database.engine import database_errors, open_database
from pipeline.database.schema import Migration, ensure_schema
from pipeline.database.upsert import upsert
from pipeline.keywords.counts import UNDATED, Keyword

# To change the table, change it here and add the step that leads to it from the last version.
MIGRATIONS: tuple[Migration, ...] = ()
METADATA = sql.MetaData()
KEYWORDS = sql.Table(
    "keywords",
    METADATA,
    sql.Column("domain", sql.Text, primary_key=True),
    sql.Column("period", sql.Text, primary_key=True, index=True),
    sql.Column("term", sql.Text, primary_key=True),
    sql.Column("phrase", sql.Text, nullable=False),
    sql.Column("pos", sql.Text, nullable=False),
    sql.Column("tfidf", sql.Double, nullable=False),
    sql.Column("mentions", sql.Integer, nullable=False),
    sql.Column("period_mentions", sql.BigInteger, nullable=False),
)
_ROWS_AT_ONCE = 5000


class Selection(NamedTuple):
    """``since`` and ``until`` are years, months or days, and include the periods they touch."""

    domain: str | None = None
    since: str | None = None
    until: str | None = None


class Top(NamedTuple):
    tfidf: float
    phrase: str
    pos: str
    mentions: int


@contextlib.contextmanager
def keyword_table(url: str, create: bool = True) -> Iterator[sql.Engine]:
    engine = open_database(url, create)
    try:
        ensure_schema(engine, "keywords", METADATA, MIGRATIONS)
        with database_errors(engine):
            yield engine
    finally:
        engine.dispose()


def replace_keywords(
    engine: sql.Engine, domain: str, periods: Iterable[str], keywords: Iterator[Keyword]
) -> int:
    """Replace what a domain has for these periods, or for any that overlap them, all at once."""
    of_domain, count = KEYWORDS.c.domain == domain, 0
    with engine.begin() as connection:
        stored = connection.scalars(sql.select(KEYWORDS.c.period).where(of_domain).distinct()).all()
        for period in {old for new in periods for old in stored if _overlap(old, new)}:
            connection.execute(KEYWORDS.delete().where(of_domain, KEYWORDS.c.period == period))
        while rows := list(itertools.islice(keywords, _ROWS_AT_ONCE)):
            upsert(connection, KEYWORDS, [row._asdict() for row in rows])
            count += len(rows)
    return count


def top_phrases(engine: sql.Engine, selection: Selection, count: int) -> list[Top]:
    """Rank by the mean TF-IDF over the selected domains and periods, weighted by their mentions."""
    columns = KEYWORDS.c
    chosen = [] if selection.domain is None else [columns.domain == selection.domain]
    with engine.connect() as connection:
        periods = connection.scalars(sql.select(columns.period).where(*chosen).distinct())
        chosen.append(columns.period.in_([one for one in periods if _is_within(one, selection)]))
        groups = sql.select(columns.domain, columns.period, columns.period_mentions).distinct()
        total = sum(row.period_mentions for row in connection.execute(groups.where(*chosen)))
        weight = sql.func.sum(columns.tfidf * columns.period_mentions)
        spelling = (columns.term, columns.phrase, columns.pos)
        query = sql.select(weight, sql.func.sum(columns.mentions), *spelling).group_by(*spelling)
        terms: dict[str, list[Top]] = defaultdict(list)
        for score, mentions, term, phrase, pos in connection.execute(query.where(*chosen)):
            terms[term].append(Top(score / total, phrase, pos, mentions))
    merged = (
        max(tops)._replace(
            tfidf=sum(top.tfidf for top in tops), mentions=sum(top.mentions for top in tops)
        )
        for tops in terms.values()
    )
    return heapq.nsmallest(count, merged, key=lambda top: (-round(top.tfidf, 12), top.phrase))


def _overlap(first: str, second: str) -> bool:
    if UNDATED in (first, second):
        return first == second
    return first.startswith(second) or second.startswith(first)


def _is_within(period: str, selection: Selection) -> bool:
    _, since, until = selection
    if period == UNDATED:
        return not (since or until)
    is_late_enough = not since or period >= since or _overlap(period, since)
    return is_late_enough and (not until or period <= until or _overlap(period, until))
