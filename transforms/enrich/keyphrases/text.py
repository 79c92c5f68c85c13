"""The part of an article in which phrases are sought."""

from transforms.article import Article
from transforms.enrich.prose import in_sentence_case, prose

# About 3,000 words. News says what it is about early, and the tagger's time grows with length.
MOST_CHARACTERS = 20_000
_MOST_HEADLINE_CHARACTERS = 500


def text_of(article: Article) -> str:
    """Return the headline and the start of the body as one text."""
    headline = prose(article.headline or "", _MOST_HEADLINE_CHARACTERS)
    body = prose(article.article_body or article.description or "", MOST_CHARACTERS)
    if body and article.language != "de":  # whose nouns all have capitals
        headline = in_sentence_case(headline, body)
    return "\n\n".join(filter(None, (headline, body)))
