"""Shares stored articles among workers, and counts each share."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pipeline.analysis.keywords.compute import Request
from pipeline.analysis.keywords.counted import Counted, counted, keep_articles
from pipeline.analysis.keywords.counts import period_of
from pipeline.analysis.keywords.table import keyword_table
from pipeline.corpus import Part, articles_in
from pipeline.runners.workers import Workers
from side_inputs.models.taggers.registry import make_ready

# Reading costs a hundredth of tagging. So this many workers read the same files, and each takes
# every so-manyth article, which balances them whatever the files' sizes.
_MOST_STRIPES = 8
# About half a second of tagging for each transaction.
_ARTICLES_AT_ONCE = 50
# An article's position holds its part's number above these bits, and its own within them.
_BITS_FOR_A_PART = 40


class Share(NamedTuple):
    """Each of ``parts`` comes with its number in the input."""

    parts: Sequence[tuple[int, Part]]
    stripe: int
    stripes: int
    request: Request


def shares_of(parts: Sequence[Part], workers: int, request: Request) -> list[Share]:
    numbered = list(enumerate(parts))
    groups = max(1, min(workers // _MOST_STRIPES, len(parts)))
    stripes = workers // groups
    numbers = itertools.product(range(groups), range(stripes))
    return [Share(numbered[group::groups], stripe, stripes, request) for group, stripe in numbers]


def count_shares(shares: Sequence[Share]) -> Iterator[tuple[str, str]]:
    """Store the articles' terms, and yield their domains and periods.

    Several shares get a process each.
    """
    if len(shares) == 1:
        yield from _count(shares[0])
        return
    with Workers(_counter, len(shares)) as workers:
        for periods, _ in workers.run(shares):
            yield from periods


def _counter() -> Callable[[Share], set[tuple[str, str]]]:
    return _count


def _count(share: Share) -> set[tuple[str, str]]:
    periods, articles = set(), _articles(share)
    with keyword_table(share.request.database) as engine:
        while some := list(itertools.islice(articles, _ARTICLES_AT_ONCE)):
            keep_articles(engine, some)
            for one in some:
                periods.add((one.domain, period_of(one.published, one.crawled, share.request.by)))
    return periods


def _articles(share: Share) -> Iterator[Counted]:
    placed = itertools.chain.from_iterable(
        enumerate(articles_in(part), number << _BITS_FOR_A_PART) for number, part in share.parts
    )
    for position, article in itertools.islice(placed, share.stripe, None, share.stripes):
        make_ready(article.language or "")
        yield counted(article, share.request.run, position)
