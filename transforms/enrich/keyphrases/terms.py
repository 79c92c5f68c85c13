"""An article's terms, for counting across articles: its phrases, and the nouns within them."""

from collections import defaultdict
from typing import NamedTuple

from transforms.article import Article
from transforms.enrich.keyphrases.forms import Mention, natural_form
from transforms.enrich.keyphrases.phrases import language_of, phrases_of, stands_alone
from transforms.enrich.keyphrases.tokens import ADJECTIVE, LINK, NAME, NOUN, NUMBER, WORD

# Universal Dependencies' tags. X is a word in a language that has no tagger.
_TAGS = {NOUN: "NOUN", NAME: "PROPN", ADJECTIVE: "ADJ", NUMBER: "NUM", LINK: "ADP", WORD: "X"}


class Term(NamedTuple):
    key: str
    phrase: str
    pos: str
    mentions: int


def terms_of(article: Article) -> list[Term]:
    """Return each term once. A name counts whole, and not by its words."""
    language = language_of(article)
    found: dict[str, list[Mention]] = defaultdict(list)
    shortened: dict[str, int] = {}
    for phrase in phrases_of(article):
        found[phrase.key] += phrase.mentions
        shortened[phrase.key] = len(phrase.short_mentions) + phrase.inner_mentions
        for token in (token for one in phrase.mentions if len(one) > 1 for token in one):
            if token.kind in (NOUN, WORD) and stands_alone(token, language):
                found[token.stem].append([token])
    return [
        Term(
            key,
            natural_form(mentions, language),
            " ".join(_TAGS[token.kind] for token in mentions[0]),
            len(mentions) + shortened.get(key, 0),
        )
        for key, mentions in found.items()
    ]
