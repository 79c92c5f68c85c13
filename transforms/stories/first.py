"""Who published first, among articles that share their text."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from transforms.article import Article
from transforms.stories.credits import is_named
from transforms.stories.dates import NEWS_SECONDS, is_before
from transforms.stories.versions import Outlet, outlets_of

Reason = Literal["earliest_date", "earliest_known_date", "link", "credit", "agency", "only_outlet"]

# Dates that leave more outlets level than this tell too little to settle it by a mention.
_MOST_LEVEL = 20


class First(NamedTuple):
    """``number`` counts in the articles as given. Both are None where the evidence does not tell.

    ``best`` has each outlet's main version, the earliest outlet's first.
    """

    number: int | None
    because: Reason | None
    best: list[int]


def first_of(articles: Iterable[Article]) -> First:
    """Say which article came first, and why. Their order does not change the answer."""
    outlets = outlets_of(articles)
    best = [outlet.main.number for outlet in outlets]
    if len(outlets) == 1:
        main, *others = outlets[0].versions
        is_sure = main.period is not None and main.period.is_sure
        dated = (one.period if one.period and one.period.is_sure else None for one in others)
        is_earliest = is_sure and all(is_before(main.period, period) for period in dated)
        return First(main.number, "earliest_date" if is_earliest else "only_outlet", best)
    for outlet, because in _answers(outlets):
        if outlet:
            is_by_date = outlet is _earliest(outlets)
            return First(outlet.main.number, "earliest_date" if is_by_date else because, best)
    return First(None, None, best)


def _answers(outlets: list[Outlet]) -> Iterator[tuple[Outlet | None, Reason]]:
    """Yield what each rule says, the strongest rule first.

    An outlet that cites another is not the first, whatever the dates say: pages get updated.
    """
    citing, cited = _citations(outlets)
    left = [one for one in outlets if one.main.number not in citing] or outlets
    sources = [one for one in left if one.main.number in cited]
    if len(sources) == 1 and not _is_preceded(sources[0], left):
        yield sources[0], cited[sources[0].main.number]
    # Papers take from an agency, and its own page bears the date of its last update.
    wires = [one for one in left if any(version.is_from_the_wire for version in one.versions)]
    if len(wires) == 1 and not _is_preceded(wires[0], left, NEWS_SECONDS):
        yield wires[0], cited.get(wires[0].main.number, "agency")
    yield _earliest(left), "earliest_date"
    yield _mentioned(left), "credit"
    dated = [one for one in left if one.date]
    earliest = _earliest(dated) if 2 * len(dated) > len(left) else None
    if earliest and not _is_preceded(earliest, left):
        yield earliest, "earliest_known_date"


def _citations(outlets: list[Outlet]) -> tuple[set[int], dict[int, Reason]]:
    """Return the outlets that cite another, and how each cited one is, by their main versions."""
    owners: dict[str, int | None] = {}
    for outlet in outlets:
        for name in {name for version in outlet.versions for name in version.known_as}:
            owners[name] = None if name in owners else outlet.main.number
    citing: set[int] = set()
    cited: dict[int, Reason] = {}
    for outlet in outlets:
        for version in outlet.versions:
            for name in version.links | version.credits:
                owner = owners.get(name)
                if owner is not None and owner != outlet.main.number:
                    citing.add(outlet.main.number)
                    cited[owner] = "link" if name in version.links else cited.get(owner, "credit")
    return citing, cited


def _mentioned(outlets: list[Outlet]) -> Outlet | None:
    """Among those that the dates leave level, return the only one that another's edges name."""
    level = [one for one in outlets if not is_before(outlets[0].date, one.date)]
    if len(level) > _MOST_LEVEL:
        return None

    def is_mentioned(one: Outlet) -> bool:
        edges = "\n".join(other.main.edges for other in level if other is not one)
        return any(is_named(name, edges) for name in one.main.known_as)

    named = list(filter(is_mentioned, level))
    return named[0] if len(named) == 1 else None


def _earliest(outlets: list[Outlet]) -> Outlet | None:
    """Return the outlet whose date is surely before those of all the others, which have one."""
    first, *others = outlets
    if not all(one.date for one in outlets):
        return None
    periods = (version.period for one in others for version in one.versions if version.period)
    return first if all(is_before(first.date, period) for period in periods) else None


def _is_preceded(outlet: Outlet, outlets: list[Outlet], by: float = 0) -> bool:
    date = outlet.date and outlet.date._replace(start=outlet.date.start - by)
    versions = (version for one in outlets if one is not outlet for version in one.versions)
    return any(is_before(version.period, date) for version in versions)
