"""Mends text as crawlers hand it over: entities, stray tags, mojibake and odd spacing."""

import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5

import ftfy

from transforms.decode.tags import without_tags

# The semicolon is required: "?a=1&copy=2" and "R&D" hold no entity. "The &nbsp; entity" is meant.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});(?! entity\b)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u2060\ufeff]")
# UTF-8 read as Latin-1, Windows-1252 or Windows-1251: a lead byte, then a continuation byte.
# Starting with one class of characters lets the search skip ahead, which is four times as fast.
_MOJIBAKE = re.compile(
    "[\u0080-\u009f\u00c2-\u00f4вР](?:(?<=[\u0080-\u009f])|(?<=Ã) |(?<=в)Ђ|(?<=Р)[°±µ¶·ёѕєЅ»]"
    "|(?<=[\u00c2-\u00f4])[\u0080-\u00bfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™])"
)
_PLAIN_ASCII = bytes([ord("\n"), *range(ord(" "), ord("~") + 1)])
# Crawlers escape twice, and rarely three times. Mending stops early when nothing changes.
_MAX_ROUNDS = 8


def mend_line(text: str) -> str:
    """Return mended text on one line, as for a headline."""
    return _mend(text, _on_one_line)


def mend_text(text: str) -> str:
    """Return mended text with its line breaks, and at most one blank line in a row."""
    return _mend(text, _in_paragraphs)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _in_paragraphs(text: str) -> str:
    # Most lines are in order already, and these searches cost less than parting it into words.
    lines = [
        line.strip() if "  " not in line and line.isprintable() else _on_one_line(line)
        for line in text.splitlines()
    ]
    joined = "\n".join(lines).strip()
    return re.sub("\n{3,}", "\n\n", joined) if "\n\n\n" in joined else joined


def tidy(text: str) -> str:
    """Mend a page's own text. What looks like a tag or an entity in it was meant to be read."""
    if text.isascii():
        return text if text.isprintable() else _without(_INVISIBLE, text, _rare(text))
    return _mend_characters(text, _INVISIBLE)


def _rare(text: str) -> str:
    """Return all but the plain ASCII of a text. Most have so little else that a search is free."""
    data = text.encode(errors="surrogatepass")
    return data.translate(None, _PLAIN_ASCII).decode(errors="surrogatepass")


def _without(unwanted: re.Pattern[str], text: str, rare: str) -> str:
    return unwanted.sub("", text) if unwanted.search(rare) else text


def _mend_characters(text: str, unwanted: re.Pattern[str]) -> str:
    rare = _rare(text)
    if not rare:
        return text
    if ("Ã" in rare or _MOJIBAKE.search(rare)) and (mended := mend_encoding(text)) != text:
        text = rare = mended
    return unicodedata.normalize("NFC", _without(unwanted, text, rare))


def mend_encoding(text: str) -> str:
    """Undo a wrong decoding. ftfy is slow, so it sees only text that shows the marks of one."""
    if text.isascii() or not _MOJIBAKE.search(text):
        return text
    return "\n".join(
        ftfy.fix_encoding(line) if _MOJIBAKE.search(line) else line for line in text.split("\n")
    )


def _mend(text: str, space: Callable[[str], str]) -> str:
    # Spacing comes last, since a no-break space can be half of a garbled letter. Once changed,
    # it can bring other halves together.
    for _ in range(_MAX_ROUNDS):
        mended = _mend_once(text)
        if mended == text and (mended := space(text)) == text:
            return text
        text = mended
    return space(text)


def _mend_once(text: str) -> str:
    if "<" in text:
        text = without_tags(text)
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(_unescape, text)
    return _mend_characters(text, _UNPRINTABLE)


def _unescape(match: re.Match[str]) -> str:
    entity = match[0]
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
