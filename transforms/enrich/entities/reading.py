"""An article's text with its words, and the passages of it that the model is to read."""

import functools
import itertools
from collections.abc import Iterator, Sequence

from side_inputs.models.ner.gazetteer import Gazetteer
from side_inputs.models.ner.lexicon import entity_lexicon
from side_inputs.models.taggers.lexicon import fold
from transforms.article import Article
from transforms.enrich.entities.words import Word, words_of
from transforms.enrich.prose import in_sentence_case, prose

# A book of 400 pages.
MOST_CHARACTERS = 1_000_000
_MOST_HEADLINE_CHARACTERS = 500
# spaCy takes a few kB of memory for each word of a passage.
_MOST_PASSAGE_CHARACTERS = 5_000
# spaCy's small models see four tokens to either side, and this many words find as many names.
_REACH = 3
_ORDINARY = frozenset(
    {
        "common",
        "common_ending",
        "stop",
        "calendar",
        "peoples",
        "titles",
        "titles_ending",
        "honorifics",
    }
)

Span = tuple[int, int]


class Reading:
    """The headline and the body as one text."""

    def __init__(self, article: Article, gazetteer: Gazetteer) -> None:
        self.language = article.language or ""
        self.known, self.openers = gazetteer.find, gazetteer.openers
        self.lexicon = entity_lexicon(self.language)
        headline = prose(article.headline or "", _MOST_HEADLINE_CHARACTERS)
        body = prose(article.article_body or "", MOST_CHARACTERS)
        if body.startswith(f"{headline}\n"):
            headline = ""
        if body and (self.language != "de" or headline.isupper()):  # whose nouns have capitals
            headline = in_sentence_case(headline, body, lambda word: self._unseen(word, headline))
        self.headline_end = len(headline)
        self.text = "\n\n".join(filter(None, (headline, body)))
        self.words = words_of(self.text, self.language, gazetteer)
        self.small_words = {word.folded for word in self.words if not word.is_capital}
        # Those that do not owe their capital to their place.
        self.capital_words = {
            word.text for word in self.words if word.is_capital and not word.opens_sentence
        }

    @functools.cached_property
    def after_articles(self) -> set[str]:
        """The words that follow an article somewhere."""
        pairs = itertools.pairwise(self.words)
        return {
            word.text for before, word in pairs if word.gap == " " and "articles" in before.traits
        }

    def lists_of(self, word: str) -> frozenset[str]:
        return self.lexicon.lists_of(fold(word))

    def passages(self, near_capitals: bool) -> list[Span]:
        """Return the paragraphs, or only their stretches around the words that may be names."""
        stretches = _around_capitals(self.words) if near_capitals else [(0, len(self.text))]
        return [piece for stretch in stretches for piece in _pieces(self.text, *stretch)]

    def _unseen(self, word: str, headline: str) -> str:
        known = self.known(word)
        is_name = known and known.is_sure
        is_acronym = word.isupper() and not headline.isupper()
        return word if is_name or is_acronym else word.lower()


def is_ordinary(word: Word) -> bool:
    """Say whether a word with a capital is a name only as a part of a longer one."""
    return word.traits <= _ORDINARY or (word.opens_sentence and "stop" in word.traits)


def _around_capitals(words: Sequence[Word]) -> Iterator[Span]:
    first = last = -1
    for at, word in enumerate(words):
        if word.is_capital and not is_ordinary(word):
            if first >= 0 and at - _REACH > last + 1:
                yield words[first].start, words[last].end
                first = -1
            first = max(0, at - _REACH) if first < 0 else first
            last = min(at + _REACH, len(words) - 1)
    if first >= 0:
        yield words[first].start, words[last].end + (last == len(words) - 1)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut at line breaks, and a very long line after a sentence."""
    while start < end:
        limit = min(end, start + _MOST_PASSAGE_CHARACTERS)
        cut = text.find("\n", start, limit)
        if cut < 0 and limit < end:
            marks = (text.rfind(mark, start + 1, limit) for mark in (". ", "。", ", ", " "))
            cut = next((at + 1 for at in marks if at > 0), limit)
        cut = end if cut < 0 else cut
        if text[start:cut].strip():
            yield start, cut
        start = cut + text[cut : cut + 1].isspace()
