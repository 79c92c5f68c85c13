"""An article's candidate phrases, each with the mentions of all its variants."""

from collections.abc import Sequence

import msgspec

from side_inputs.models.taggers.registry import tagger_of
from side_inputs.models.taggers.stems import vague_stems
from side_inputs.models.taggers.word import Word
from transforms.article import Article
from transforms.enrich.keyphrases.capitals import settle_capitals
from transforms.enrich.keyphrases.forms import Mention
from transforms.enrich.keyphrases.people import people_meant, without_titles
from transforms.enrich.keyphrases.runs import key_of, spans_in
from transforms.enrich.keyphrases.text import text_of
from transforms.enrich.keyphrases.tokens import NAME, Token, tokens_of

# A lone letter or Chinese character is an initial, a unit or a splinter of a word.
_FEWEST_CHARACTERS = 2


class Phrase(msgspec.Struct):
    """``short_mentions`` are those of a person by another form of the name, such as the surname.

    ``inner_mentions`` counts that surname within other phrases.
    """

    key: str
    mentions: list[Mention]
    short_mentions: list[Mention] = []
    inner_mentions: int = 0

    @property
    def count(self) -> int:
        return len(self.mentions) + len(self.short_mentions)


def language_of(article: Article) -> str:
    """Return the language's code, or "" if it is unknown."""
    return article.language or ""


def phrases_of(article: Article) -> list[Phrase]:
    """Return an article's phrases in the order of their first mentions."""
    language, text = language_of(article), text_of(article)
    return phrases_in(text, tagger_of(language)(text), language)


def phrases_in(text: str, words: Sequence[Word], language: str) -> list[Phrase]:
    """Do the same for a text that is already tagged."""
    tokens = tokens_of(words, language)
    settle_capitals(tokens, text, language)
    runs = [tokens[start:end] for start, end in spans_in(tokens, language)]
    mentions = [
        one
        for one in without_titles(runs, language)
        if len(one) > 1 or stands_alone(one[0], language)
    ]
    pairs = list(people_meant(mentions, language))
    usual = {(one[0].start, len(one)): key_of(full) for one, full in pairs}
    phrases: dict[str, Phrase] = {}
    for mention in mentions:
        meant = usual.pop((mention[0].start, len(mention)), None)
        key = meant or key_of(mention)
        phrase = phrases.setdefault(key, Phrase(key, []))
        (phrase.short_mentions if meant else phrase.mentions).append(mention)
    for mention, full in pairs:
        if (mention[0].start, len(mention)) in usual:
            mention[0].kind = NAME
            phrases[key_of(full)].inner_mentions += 1
    return list(phrases.values())


def stands_alone(token: Token, language: str) -> bool:
    """Say whether a word means enough to be a keyword."""
    return len(token.text) >= _FEWEST_CHARACTERS and token.stem not in vague_stems(language)
