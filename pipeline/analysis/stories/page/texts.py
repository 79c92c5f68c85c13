"""The texts of a story that the page holds, and the passages that they share."""

import itertools

import msgspec
import numpy as np

from pipeline.analysis.stories.page.limits import Limits, Reserve
from transforms.article import Article
from transforms.stories.fingerprints import MAX_CHARS
from transforms.stories.passages import shared_passages
from transforms.stories.quotations import Span

# Any two of a story's first few texts can be compared. The others are compared with the first.
_ALL_PAIRS_OF = 5
# Comparing a brief takes as long as comparing this many characters.
_LEAST_COST = 1500
_LAST_SINGLE_UNIT = 0xFFFF


class Text(msgspec.Struct, frozen=True, rename="camel"):
    body: str
    language: str | None
    is_cut: bool


class Comparisons(msgspec.Struct, frozen=True):
    """``passages["0-2"]`` has the spans in text 0 and in text 2, counted as JavaScript counts."""

    texts: list[Text]
    passages: dict[str, tuple[list[Span], list[Span]]]


class TextPicker:
    """Chooses the texts of one story after another, within the limits. Equal texts are one."""

    def __init__(self, limits: Limits) -> None:
        self._allowance, self._left = limits.texts_a_story, limits.text_chars
        self._reserve = Reserve(limits.reserve_text_chars)
        self._start_story()

    def add(self, article: Article) -> int | None:
        """Return the number of an article's text in its story, or None if there is no room."""
        body = article.article_body or ""
        key = body[: MAX_CHARS + 1]
        if key not in self._numbers and self._pay(max(_LEAST_COST, len(key))):
            self._numbers[key] = len(self._texts)
            self._texts.append(Text(body[:MAX_CHARS], article.language, len(body) > MAX_CHARS))
        return self._numbers.get(key)

    def finish_story(self) -> Comparisons | None:
        texts = self._texts
        self._start_story()
        pairs = [*itertools.combinations(range(min(len(texts), _ALL_PAIRS_OF)), 2)]
        pairs += [(0, other) for other in range(_ALL_PAIRS_OF, len(texts))]
        passages = {f"{a}-{b}": _passages(texts[a].body, texts[b].body) for a, b in pairs}
        return Comparisons(texts, passages) if texts else None

    def _start_story(self) -> None:
        self._texts: list[Text] = []
        self._numbers: dict[str, int] = {}
        self._has_allowance, self._extra = self._left > 0, self._reserve.fair_part()

    def _pay(self, cost: int) -> bool:
        if not self._has_allowance:
            return False
        if len(self._texts) < self._allowance:
            self._left -= cost
        elif cost <= self._extra:
            self._extra -= cost
            self._reserve.left -= cost
        else:
            return False
        return True


def _passages(text: str, other: str) -> tuple[list[Span], list[Span]]:
    own, theirs = shared_passages(text, other)
    return _in_utf16(text, own), _in_utf16(other, theirs)


def _in_utf16(text: str, spans: list[Span]) -> list[Span]:
    """An emoji or a rare Han character is one code point, and two units of a JavaScript string."""
    doubles = np.flatnonzero(np.frombuffer(text.encode("utf-32-le"), "<u4") > _LAST_SINGLE_UNIT)
    if not spans or not len(doubles):
        return spans
    return [(start, end) for start, end in (spans + doubles.searchsorted(spans)).tolist()]
