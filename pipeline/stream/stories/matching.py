"""Compares an article with its candidates, while other workers have their turn at the window."""

from collections.abc import Collection, Iterator

import sqlalchemy as sql

from pipeline.stream.stories.admission import Admitted
from pipeline.stream.stories.entries import article_in
from pipeline.stream.stories.reports import Arrival, Report, reports_on
from pipeline.stream.stories.tables import ARTICLES
from transforms.article import Article
from transforms.stories.compare import compare
from transforms.stories.profile import Profile

_STORED = sql.select(ARTICLES.c.number, ARTICLES.c.source, ARTICLES.c.content).where(
    ARTICLES.c.number.in_(sql.bindparam("numbers", expanding=True))
)
_SOURCE = sql.select(ARTICLES.c.source).where(ARTICLES.c.number == sql.bindparam("copy"))
_SET_SOURCE = ARTICLES.update().where(ARTICLES.c.number == sql.bindparam("copy"))


def match_article(engine: sql.Engine, article: Article, admitted: Admitted) -> list[Report]:
    """Return the reports that an article gives rise to, and store the source of each copy."""
    if not admitted.candidates:
        return []
    profile = Profile(article)
    with engine.begin() as connection:
        found = list(_matches(connection, profile, admitted.candidates))
        # An original that arrived after some of its copies is soon under no key. They lead to it,
        # and this article is one of them if it has been here before.
        sources = {source for _, source in found}
        sources.add(connection.scalar(_SOURCE, {"copy": admitted.number}))
        known = {admitted.number, *admitted.candidates}
        found += _matches(connection, profile, [one for one in sources - known if one])
        reported = reports_on(Arrival(admitted.number, article), [one for one, _ in found])
        for one in sorted(reported, key=lambda one: one.copy):  # one order, so no deadlock
            connection.execute(_SET_SOURCE, {"copy": one.copy, "source": one.source})
    return [one.report for one in reported]


def _matches(
    connection: sql.Connection, profile: Profile, numbers: Collection[int]
) -> Iterator[tuple[Arrival, int | None]]:
    rows = connection.execute(_STORED, {"numbers": list(numbers)}).all() if numbers else ()
    for number, source, content in rows:
        other = article_in(content)
        if match := compare(profile, Profile(other)):
            yield Arrival(number, other, match), source
