"""Makes an article's text fit for a tagger."""

import re
import unicodedata
from collections.abc import Callable

_MARKDOWN_TARGET = re.compile(r"\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*\)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_CODE = re.compile(r"^(`{3,}).*?(?:^\1|\Z)", re.DOTALL | re.MULTILINE)
# Addresses and handles are no phrases, and spaCy takes seconds over a long run of symbols.
_NO_PROSE = re.compile(
    r"(?:https?://|www\.|pic\.twitter\.)[!-~]+|(?<![!-~])[!-~]*@[!-~]+|[!-~]{60,}"
)
_SYMBOLS = re.compile(r"[^\w\s]{12,}")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff*\\[]")
_WORD = re.compile(r"[^\W\d_]+")
# Title Case leaves shorter words alone, and this many capitals in a row are seldom one name.
_TITLE_WORD_LETTERS = 5
_TITLE_WORDS = 3
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")


def prose(text: str, most: int) -> str:
    """Return the first ``most`` characters of a text, less markup, code and addresses."""
    if len(text) > most:
        text = text[: space if (space := text.rfind(" ", most - 50, most + 1)) > 0 else most]
    text = _MARKDOWN_ESCAPE.sub("", _MARKDOWN_TARGET.sub("", _CODE.sub("", text)))
    text = _SYMBOLS.sub(" | ", _NO_PROSE.sub("|", _INVISIBLE.sub("", text)))
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()


def in_sentence_case(headline: str, body: str, unseen: Callable[[str], str] = str.lower) -> str:
    """Spell a Headline In Title Case as the body does, or a tagger sees nothing but names.

    ``unseen`` spells a word that the body does not have.
    """
    long = [word for word in _WORD.findall(headline) if len(word) >= _TITLE_WORD_LETTERS]
    if len(long) < _TITLE_WORDS or not all(word[0].isupper() for word in long):
        return headline
    # Of several spellings the last stays, which is the one with the fewest capitals.
    spellings = {word.lower(): word for word in sorted(set(_WORD.findall(body)))}
    return _WORD.sub(lambda word: spellings.get(word[0].lower()) or unseen(word[0]), headline)
