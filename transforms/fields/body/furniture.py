"""Lines that are no part of an article wherever they stand, known by their words and links."""

import functools
import re

from ahocorasick_rs import AhoCorasick

from side_inputs.languages.word_lists import word_set, words
from transforms.documents.html.hints import hint
from transforms.documents.html.outline import Block
from transforms.screen.filler import is_advert_label

_DATELINE = hint("dateline")
_VERBATIM = hint("cell", "code", "quote")
_HEADING_OR_ITEM = hint("heading", "list_item")
_LONGEST_LABEL = 50
# An appeal or a notice is a sentence or two. A longer paragraph has more to say.
_LONGEST_NOTICE = 200
_LONGEST_CREDIT = 80
_LONGEST_RIGHTS_NOTICE = 400
_SPEECH = re.compile(r"[\"“„«「][^\"“”«»「」]{12}")
_SITE_PAGE = re.compile(r"/(?!/)[^.]*+(?:\.s?html?)?")
_COPYRIGHT = re.compile(r"(?:copyright )?©|copyright (?:\(c\) )?(?:19|20)\d\d\b", re.IGNORECASE)
_YEAR_OR_TIME = re.compile(r"\b(?:19|20)\d\d\b|\d:\d\d")
_SENTENCE_ENDS = ".!?:。"
# "Published 5 March 2024 at 10:15" has three words beside its numbers.
_WORDS_IN_A_DATELINE = 4


def words_in(text: str, signs: str = "") -> list[str]:
    """Return the runs of letters, digits and ``signs``. Compiled, this outruns a pattern."""
    found, start = [], 0
    for index in range(len(text)):
        sign = text[index]
        if "a" <= sign <= "z":
            continue
        if sign == " " or not (sign.isalnum() or sign == "_" or sign in signs):
            if start < index:
                found.append(text[start:index])
            start = index + 1
    if start < len(text):
        found.append(text[start:])
    return found


def is_own_page(href: str, host: str) -> bool:
    """Say whether a link leads to another page of the site, and not to a file or elsewhere."""
    if href.startswith(("http", "//")):
        other, slash, path = href.partition("//")[2].partition("/")
        href = slash + path if host and other.removeprefix("www.") == host else ""
    return _SITE_PAGE.fullmatch(href) is not None


def is_pointer(text: str) -> bool:
    """Say whether a line is a label such as "Read more:" or "Related articles"."""
    return len(text) <= _LONGEST_LABEL and _opens_with("pointer", text)


def opens_comments(text: str) -> bool:
    """Say whether a heading is the one above readers' comments, with or without their number."""
    if len(text) > _LONGEST_LABEL:
        return False
    return text.lower().strip("0123456789():. ") in word_set("page", "comments_heading")


def leads_to_the_rest(block: Block) -> bool:
    """Say whether a block ends in a link such as "Read the full story"."""
    start, end, href = block.links[-1]
    label = " ".join("".join(block.parts[start:end]).split())
    return not href.startswith(("#", "javascript:")) and _opens_with("the_rest", label)


def is_embed_label(text: str) -> bool:
    return _opens_with("embed_label", text)


def reserves_rights(text: str) -> bool:
    """Say whether a paragraph has the words of a copyright notice, and quotes nobody."""
    if len(text) > _LONGEST_RIGHTS_NOTICE or _SPEECH.search(text):
        return False
    return bool(_rights().find_matches_as_indexes(text.lower()))


@functools.cache
def _rights() -> AhoCorasick:
    return AhoCorasick(words("page", "rights"))


def ends_in_credit(text: str) -> bool:
    """Say whether a line ends as a caption does: "(Photo: Ana Ruiz)" or "Ana Ruiz/Getty Images"."""
    return _credit().search(text[-_LONGEST_CREDIT:]) is not None


@functools.cache
def _credit() -> re.Pattern[str]:
    label = "|".join(map(re.escape, words("page", "picture_credit")))
    name = r"[A-Z][\w.'’-]*+(?: [A-Z][\w.'’-]*+){0,3}"
    return re.compile(
        rf"(?:^|[.!?。(（\[|/–—-]) ?(?i:{label})(?: ?[:：/.=]| by\b| courtesy\b)|©"
        rf"|[.(] ?{name} ?/ ?{name}\)?$"
    )


def is_furniture(block: Block, hints: int) -> bool:
    """Say whether a block is a pointer, an appeal, a credit, a byline, a date or small print."""
    text = block.text
    if block.linked > 0.5 and _is_labelled_link(block):
        return True
    if len(text) > _LONGEST_NOTICE or hints & _VERBATIM:
        return False
    if _opens_with("solicitation", text) or _COPYRIGHT.match(text):
        return not hints & _HEADING_OR_ITEM
    label, colon, _ = text[:_LONGEST_LABEL].lower().partition(":")
    if colon and label.strip() in word_set("page", "furniture_label"):
        return len(text) <= _LONGEST_LABEL or block.linked > 0.5
    if len(text) > _LONGEST_LABEL or hints & _HEADING_OR_ITEM:
        return False
    if is_advert_label(text):
        return True
    return text[-1] not in _SENTENCE_ENDS and (_is_signature(text) or _is_dateline(text, hints))


def _is_labelled_link(block: Block) -> bool:
    opening = block.text[:_LONGEST_LABEL]
    if ":" in opening:
        return opening.lower().startswith(words("page", "pointer"))
    label = "".join(block.parts[: block.links[0][0]])
    return " ".join(words_in(label.lower())) in word_set("page", "pointer")


def _is_signature(text: str) -> bool:
    first, _, rest = text.partition(" ")
    is_name = " " in rest and all(word[0].isupper() for word in rest.split())
    return is_name and first.lower() in word_set("page", "signature")


def _is_dateline(text: str, hints: int) -> bool:
    if hints & _DATELINE:
        return True
    is_brief = sum(map(str.isalpha, words_in(text))) <= _WORDS_IN_A_DATELINE
    return is_brief and _YEAR_OR_TIME.search(text) is not None and _opens_with("filing", text)


def _opens_with(kind: str, text: str) -> bool:
    """A line that opens with a quotation mark is someone's words, and opens with no phrase."""
    opening = text[:_LONGEST_LABEL].lower()
    if not opening[:1].isalpha() or opening[:2] not in (phrases := _phrases(kind)):
        return False
    return f"{' '.join(words_in(opening))} ".startswith(phrases[opening[:2]])


@functools.cache
def _phrases(kind: str) -> dict[str, tuple[str, ...]]:
    """Return a list's phrases by their first two characters. Most end where a word does."""
    by_start: dict[str, tuple[str, ...]] = {}
    for phrase in words("page", kind):
        whole = phrase if phrase[0] > "\u2e80" else f"{phrase} "
        by_start[whole[:2]] = (*by_start.get(whole[:2], ()), whole)
    return by_start
