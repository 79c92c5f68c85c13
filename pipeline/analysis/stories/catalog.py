"""The second step: numbers the articles, each once, in an order that depends on them alone."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, overload

import msgspec
import numpy as np
from numpy.typing import NDArray

from pipeline.analysis.stories.indexing import ENTRY
from pipeline.analysis.stories.work import Work
from transforms.article import Article

# In place of a number, for a record that repeats an article.
REPEAT = 2**32 - 1
_KEPT = ("start", "end", "letters", "offset", "size")
_PLACE = np.dtype([*((name, ENTRY[name]) for name in _KEPT), ("block", "<u4")])
_DECODER = msgspec.json.Decoder(Article)


class Contents(msgspec.Struct, frozen=True):
    blocks: list[str]
    articles: int
    repeats: int
    without_text: int
    without_date: int
    keys: int


class Catalog(NamedTuple):
    """``places`` has 32 bytes for each article, the earliest first."""

    work: Work
    contents: Contents
    places: NDArray[Any]

    def article(self, number: int) -> Article:
        *_, offset, size, block = self.places[number].item()
        name = f"articles-{self.contents.blocks[block]}"
        return _DECODER.decode(self.work.read_range(name, offset, size))


class Articles(Sequence[Article]):
    """Some of a catalog's articles. Each is read when it is asked for."""

    def __init__(self, catalog: Catalog, numbers: Sequence[int]) -> None:
        self._catalog, self._numbers = catalog, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, at: int) -> Article: ...
    @overload
    def __getitem__(self, at: slice) -> "Articles": ...
    def __getitem__(self, at: int | slice) -> "Article | Articles":
        if isinstance(at, slice):
            return Articles(self._catalog, self._numbers[at])
        return self._catalog.article(self._numbers[at])


def make_catalog(work: Work, blocks: list[str]) -> None:
    """Of an article's records, the newest that has a text stands for it."""
    tables = [work.load(f"entries-{block}") for block in blocks]
    counts, entries = list(map(len, tables)), np.concatenate([np.empty(0, ENTRY), *tables])
    del tables
    merits = entries["digest"], entries["letters"], entries["seen"], entries["letters"] > 0
    by_name = np.lexsort((*merits, entries["name"]))[::-1]
    kept = by_name[np.unique(entries["name"][by_name], return_index=True)[1]]
    # With no date to go by, a longer text is more likely the one that the others were cut from.
    kept = kept[np.lexsort((~entries["letters"][kept], entries["start"][kept]))]
    numbers = np.full(len(entries), REPEAT, np.uint32)
    numbers[kept] = np.arange(len(kept))
    for block, own in zip(blocks, np.split(numbers, np.cumsum(counts)), strict=False):
        work.save(f"numbers-{block}", own)
    places = np.empty(len(kept), _PLACE)
    for name in _KEPT:
        places[name] = entries[name][kept]
    places["block"] = np.repeat(np.arange(len(blocks)), counts)[kept]
    work.save("places", places)
    lacking = int((places["letters"] == 0).sum()), int(np.isnan(places["start"]).sum())
    keys = int(entries["keys"].sum())
    contents = Contents(blocks, len(kept), len(entries) - len(kept), *lacking, keys)
    work.write("contents", msgspec.json.encode(contents))


def contents_of(work: Work) -> Contents:
    return msgspec.json.decode(work.read("contents"), type=Contents)


@functools.lru_cache(maxsize=1)  # no two runs have the same work folder
def catalog_of(work: Work) -> Catalog:
    return Catalog(work, contents_of(work), work.load("places"))
