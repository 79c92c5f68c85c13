"""Recognises a line of running text that is a byline, where no markup says so."""

import re

from transforms.authors.byline import Byline
from transforms.authors.kinds import assign_kinds
from transforms.authors.lexicon import fold, lexicon
from transforms.authors.runs import OF_ORGANIZATIONS, OF_PEOPLE
from transforms.authors.tokens import Token, tokenize

_MAX_LINE_CHARS = 160  # three names with their roles, and a date
_EDGE_LINES = 3  # a byline stands this close to the top or the foot of a text
_EDGE_CHARS = 2000
_WORD = re.compile(r"[^\s:：/|,.()]+")
_OF_NAMES = OF_PEOPLE | OF_ORGANIZATIONS | {"title"}
_LAST_BRACKETS = re.compile(r"\(([^()]{2,40})\)\.?$")
_FIRST_BRACKETS = re.compile(r"[^().!?]{0,50}\(([^()]{2,40})\)\s*[-–—:.]")


def is_signed(line: str, language: str | None) -> bool:
    """Say whether a line is "By" and names, with nothing but dates and labels around them."""
    if len(line) > _MAX_LINE_CHARS or not _has_lead_in(line, language):
        return False
    tokens = tokenize(line, language)
    assign_kinds(tokens)
    at = next((at for at, token in enumerate(tokens) if token.kind == "by"), None)
    if at is None or any(token.kind in ("name", "prose", "credit") for token in tokens[:at]):
        return False
    return _names_someone([token for token in tokens[at + 1 :] if token.kind not in ("mark", "by")])


def _has_lead_in(line: str, language: str | None) -> bool:
    words = lexicon()
    for word in _WORD.findall(line):
        key = fold(word)
        if "by" in words.lists_of(key, language) or "foreign_by" in words.lists_of(key, None):
            return True
    return False


def _names_someone(tokens: list[Token]) -> bool:
    if not tokens:
        return False
    if len(tokens) == 1 and tokens[0].kind == "handle":
        return True
    # "Von Berlin nach Paris" and "By Monday it was over" go on as sentences do.
    prose = sum(token.kind == "prose" for token in tokens)
    return (tokens[0].kind in _OF_NAMES or tokens[0].kind == "role") and prose <= 1


def is_bare_name(line: str, language: str | None) -> bool:
    """Say whether a line is only full names that start with known first names, and their roles."""
    first = line.partition(" ")[0]
    if len(line) > _MAX_LINE_CHARS or not lexicon().lists_of(fold(first), language) & {
        "given",
        "titles",
    }:
        return False
    tokens = tokenize(line, language)
    assign_kinds(tokens)
    allowed = OF_PEOPLE | {"title", "and", "mark", "role", "agency", "number", "time", "address"}
    names = sum(token.kind in ("name", "initial") for token in tokens)
    people = 1 + sum(token.kind == "and" or token.text in (",", "/") for token in tokens)
    is_plain = all(token.kind in allowed and token.text not in (":", "?", "!") for token in tokens)
    return is_plain and 2 <= names <= 3 * people


def agencies_in(text: str, language: str | None) -> bool:
    """Say whether a text such as "dpa/mw" is a wire's credit: agencies, and editors' initials."""
    tokens = tokenize(text, language)
    assign_kinds(tokens)
    rest = [token for token in tokens if token.kind not in ("agency", "mark", "and", "source")]
    has_agency = any(token.kind == "agency" for token in tokens)
    return has_agency and all(len(token.text) <= len("abc") for token in rest)


def bylines_in_text(body: str, language: str | None) -> list[Byline]:
    """Return the bylines that an article's text opens or closes with."""
    top = [line for line in body[:_EDGE_CHARS].split("\n") if line][:_EDGE_LINES]
    foot = [line for line in body[-_EDGE_CHARS:].split("\n") if line][-_EDGE_LINES:]
    if not top or not foot:
        return []
    for source, lines in (("text", top), ("sign_off", foot[::-1])):
        for line in lines:
            if is_signed(line.strip("*_ "), language):
                return [Byline(line.strip("*_ "), source)]
    credits = [_FIRST_BRACKETS.match(top[0]), _LAST_BRACKETS.search(foot[-1][-50:])]
    texts = [match[1] for match in credits if match] + [
        line for line in foot[-1:] if len(line) < 40
    ]
    return [Byline(text, "sign_off") for text in texts if agencies_in(text, language)][:1]
