"""The first step: reads articles, and stores them in blocks, each with an index of its keys."""

import hashlib
from collections.abc import Iterator

import msgspec
import numpy as np

from pipeline.analysis.stories.work import BUCKETS, Work
from pipeline.corpus import Part, articles_in
from pipeline.output.versions.times import instant
from transforms.article import Article
from transforms.stories.dates import period_of
from transforms.stories.profile import Profile

_BLOCK_BYTES = 32 * 2**20
_BLOCK_ARTICLES = 50_000
_CUTS = np.arange(BUCKETS, dtype=np.uint64) * np.uint64(2**64 // BUCKETS)

# What the later steps know of an article without reading it. Records with the same ``name`` are
# one article. It came out between ``start`` and ``end``, which are NaN if that is not sure.
ENTRY = np.dtype(
    [
        ("name", "<u8"),
        ("digest", "<u8"),
        ("seen", "<f8"),
        ("start", "<f8"),
        ("end", "<f8"),
        ("letters", "<u4"),
        ("keys", "<u4"),
        ("offset", "<u4"),
        ("size", "<u4"),
    ]
)


def index_part(work: Work, number: int, part: Part) -> list[str]:
    """Return the names of the blocks."""
    articles, blocks = articles_in(part), list[str]()
    while _index_block(work, name := f"{number}-{len(blocks)}", articles):
        blocks.append(name)
    return blocks


def _index_block(work: Work, name: str, articles: Iterator[Article]) -> bool:
    content, entries, keys = bytearray(), [], []
    for article in articles:
        profile, line = Profile(article), msgspec.json.encode(article)
        keys.append(profile.keys())
        sizes = len(profile.text), len(keys[-1]), len(content), len(line)
        entries.append((_name(profile), _digest(line), *_times(article), *sizes))
        content += line
        if len(content) >= _BLOCK_BYTES or len(entries) >= _BLOCK_ARTICLES:
            break
    if not entries:
        return False
    table = np.array(entries, ENTRY)
    postings = np.concatenate(keys).astype(np.uint64) << np.uint64(32)
    postings |= np.repeat(np.arange(len(table), dtype=np.uint64), table["keys"])
    work.write(f"articles-{name}", bytes(content))
    work.save(f"entries-{name}", table)
    work.save_sorted(f"postings-{name}", postings, _CUTS)
    return True


def _name(profile: Profile) -> int:
    """Two exports may both number their rows from 1, so an identifier alone does not tell."""
    article = profile.article
    what = article.url if profile.address else (article.url, article.headline, article.article_body)
    return _digest(msgspec.json.encode((article.identifier, what)))


def _digest(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:8])


def _times(article: Article) -> tuple[float, float, float]:
    moments = filter(None, map(instant, (article.date_modified, article.date_created)))
    seen = max((moment.timestamp() for moment in moments), default=-np.inf)
    period = period_of(article)
    if not (period and period.is_sure):
        return seen, np.nan, np.nan
    return seen, period.instant, period.instant + period.end - period.start
