"""Shares stored articles among workers, and counts each share."""

import itertools
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

import msgspec

from pipeline.keywords.counts import DomainCounts, Period
from pipeline.output.stored import read_articles
from pipeline.tuning import start_worker
from side_inputs.errors import CannotRunError
from side_inputs.sites import site_name
from side_inputs.taggers.choice import make_ready

NO_DOMAIN = ""
# Reading costs a hundredth of tagging. So this many workers read the same files, and each takes
# every so-manyth article, which balances them whatever the files' sizes.
_MOST_STRIPES = 8


class Share(NamedTuple):
    files: Sequence[str]
    stripe: int
    stripes: int
    by: Period


def shares_of(files: Sequence[str], workers: int, by: Period) -> list[Share]:
    groups = max(1, min(workers // _MOST_STRIPES, len(files)))
    stripes = workers // groups
    numbers = itertools.product(range(groups), range(stripes))
    return [Share(files[group::groups], stripe, stripes, by) for group, stripe in numbers]


def count_shares(shares: Sequence[Share]) -> Iterator[tuple[str, bytes]]:
    """Yield each share's packed DomainCounts, by domain. Several shares get a process each."""
    if len(shares) == 1:
        yield from _count(shares[0])
        return
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(len(shares), context, start_worker) as pool:
        try:
            yield from itertools.chain.from_iterable(pool.map(_count, shares))
        except BrokenProcessPool as error:
            raise CannotRunError("a worker died: is the machine out of memory?") from error
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()


def _count(share: Share) -> list[tuple[str, bytes]]:
    domains: dict[str, DomainCounts] = defaultdict(DomainCounts)
    articles = itertools.chain.from_iterable(map(read_articles, share.files))
    for article in itertools.islice(articles, share.stripe, None, share.stripes):
        make_ready(article.language or "")
        domains[site_name(article.url) or NO_DOMAIN].add(article, share.by)
    return [(domain, msgspec.msgpack.encode(domains.pop(domain))) for domain in list(domains)]
