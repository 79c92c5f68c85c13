"""Finds the sites in a text or CSV file, as people save them."""

import logging
import re

from pipeline.crawl.urls import cleaned, server_of
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.tables import PADDING, Row, read_table
from side_inputs.publishers.entries import columns_of

_PADDING = f"{PADDING}\"'“”‘’<>"
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
REMARK = re.compile(r"(?:^|\s)#.*")
# A name with a last label of letters, an address, or this machine; then any port and path.
_BARE = re.compile(
    r"(?:(?:[^\s./:@,;|]+[.。])+(?:[^\W\d_]{2,}|xn--\w+)\.?|\d+(?:\.\d+){3}|localhost|\[[\da-f:]+\])"
    r"(?::\d+)?(?:[/?]\S*)?",
    re.IGNORECASE,
)
# A URL's path may hold a comma or a semicolon, but not the next cell's worth of text.
_RUNS_ON = re.compile(r"^(?:\w+://)?[^/]*[,;|]|/[,;|]|[,;|](?:[^\d/.=][^/.=]*)?$|[,;|]https?://")
_FEED_HEADING = re.compile(r"(?:rss|atom|feed|sitemap|seed)s?(?:[ _-]?(?:feed|url)s?)?", re.I)
_DELIMITERS = "\t;,| "
_SHOWN = 5

log = logging.getLogger("newsprep")


def seed_of(text: str) -> str | None:
    text = text.strip(_PADDING).removeprefix("*.")
    if re.fullmatch(r"https?://\S+", text, re.IGNORECASE):
        return cleaned(text)
    url = cleaned(f"https://{text}") if _BARE.fullmatch(text) else None
    return url and url.removeprefix("https:")


def seeds_in(cell: str) -> list[str]:
    """Return the seeds of a cell that holds nothing else."""
    words = cell.split()
    parts = [
        p for one in words for p in (re.split("[,;|]", one) if _RUNS_ON.search(one) else [one])
    ]
    parts = list(filter(None, parts))
    return parts if all(map(seed_of, parts)) else []


def read_site_list(text: str, name: str) -> list[str]:
    """Take the columns that the header names, or else those that hold sites."""
    lines = [_BULLET.sub("", REMARK.sub("", line).strip(" \ufeff")) for line in text.splitlines()]
    table = read_table("\n".join(lines), name, _headings, _fit, _DELIMITERS)
    cells = dict(table.rows)
    rows = {line: list(map(seeds_in, row)) for line, row in cells.items() if row != table.header}
    is_table = any(0 < sum(map(bool, row)) < sum(map(bool, cells[at])) for at, row in rows.items())
    named = _named(table.header) if len(table.header) > 1 else []
    columns = named or _likely_columns(list(rows.values()), is_table)
    seeds, unused, empty = list[str](), list[str](), []
    for line, row in rows.items():
        own = [seed for at in columns if at < len(row) for seed in row[at]]
        own = own or ([] if named else next(filter(None, row), []))
        unused += (server_of(str(seed_of(one))) for cell in row for one in cell if one not in own)
        empty += [str(line)] if not own and (seeds or table.header) else []
        seeds += own
    if not seeds:
        raise CannotRunError(f"{name} holds no domain or URL")
    if empty:
        log.warning("%s: no domain or URL on line %s, which is left out.", name, _some(empty))
    if unused:
        log.warning("%s: left out, as not in a column of sites: %s.", name, _some(unused))
    return seeds


def _named(header: list[str]) -> list[int]:
    feeds = [at for at, heading in enumerate(header) if _FEED_HEADING.fullmatch(heading)]
    return sorted({*columns_of(header).get("domains", ()), *feeds})


def _headings(cells: list[str]) -> int:
    if any(map(seeds_in, cells)) or not _named(cells):
        return 0
    return len({*columns_of(cells), "domains"})


def _fit(rows: list[Row]) -> float:
    """Count the rows that give a seed, and where they tie, the cells that are one seed."""
    counts = [[len(seeds_in(cell)) for cell in cells] for _, cells in rows]
    return sum(any(row) + (1 in row) / (len(rows) + 1) for row in counts)


def _likely_columns(rows: list[list[list[str]]], is_table: bool) -> list[int]:
    """A plain list gives all but a column of one host, such as twitter.com. A table gives one."""
    found: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row):
            found.setdefault(at, []).extend(server_of(str(seed_of(one))) for one in cell)
    # Outlets' names can look like domains, so of equal columns the last is taken.
    best = max(found, key=lambda at: (len(set(found[at])), at), default=0)
    varied = (at for at, hosts in found.items() if len(hosts) == 1 or len(set(hosts)) > 1)
    return [best] if is_table else sorted({best, *varied})


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return ", ".join(names[:_SHOWN]) + more
