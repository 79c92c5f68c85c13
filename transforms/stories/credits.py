"""Whom an article credits: by a link, in its byline, or by name in its text."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from side_inputs.languages.word_lists import words
from side_inputs.publishers.mirrors import original_url
from side_inputs.publishers.sites import site_name
from side_inputs.publishers.spelling import is_one_word
from transforms.article import Article
from transforms.stories.addresses import site_of_article

# A note on where a text is from stands within this much of its start or its end.
EDGE_CHARS = 200
# Captions and a byline may come before the dateline.
_OPENING_CHARS = 1500
# Scripts from Thai onwards put no space around a name.
_NO_SPACES = "\u0e00"
_NOT_WITHIN_A_WORD = r"(?<![0-9A-Za-z\u00c0-\u0dff])", r"(?![0-9A-Za-z\u00c0-\u0dff])"
_BRACKETS = re.compile(r"[(（\[【]([^()（）\[\]【】\n]{2,60}+)[)）\]】]")
_PLACE_CHARS = 60
# Xinhua's way, and that of others who write Chinese: the name opens the text.
_NO_BRACKETS = re.compile(r"\s*([\u4e00-\u9fff]{2}社)")
_CREDIT_PARTS = re.compile(r"\s*[/,،|=＝;]\s*")
_SIGNED = re.compile(r"(?:\n|[.!?]\s+[-–—/])\W*+([^\n.]{2,40}+)\W*+$")


class _Agencies(NamedTuple):
    by_name: Mapping[str, str]
    names_by_site: Mapping[str, tuple[str, ...]]


def is_credited(copy: Article, source: Article) -> bool:
    """Say whether an article names the source's outlet, or links to it."""
    site = site_of_article(source)
    if site and any(site_name(original_url(link)) == site for link in copy.links):
        return True
    names = names_of(source)
    if not names.isdisjoint(bylined(copy)):
        return True
    text = f"{copy.headline or ''}\n{copy.article_body or ''}"
    return any(is_named(name, text) for name in names)


def names_of(article: Article) -> frozenset[str]:
    """Return the names by which others would credit an article's outlet."""
    site = site_of_article(article)
    agencies = _agencies()
    names = {site, article.publisher, *agencies.names_by_site.get(site or "", ())}
    if agency := agencies.by_name.get(_bare(article.publisher or "")):
        names |= {name for name, own in agencies.by_name.items() if own == agency}
    return frozenset(_bare(name) for name in names if name and _bare(name))


def bylined(article: Article) -> list[str]:
    """Return the names in an article's byline, in its dateline's brackets, and in its sign-off."""
    text = article.article_body or ""
    credits = _credits(text[:_OPENING_CHARS], text[-EDGE_CHARS:].rstrip())
    return [_bare(name) for name in (*article.organizations, *credits)]


def agency_of(article: Article) -> str | None:
    """Return the news agency that an article says it is from, unless that is its own outlet."""
    by_name = _agencies().by_name
    named = [name for name in bylined(article) if name in by_name]
    return by_name[named[0]] if named and names_of(article).isdisjoint(named) else None


def is_from_the_wire(article: Article) -> bool:
    """Say whether an article is at a news agency's own site, under that agency's name."""
    named = names_of(article).intersection(bylined(article))
    return not named.isdisjoint(_agencies().by_name)


def is_named(name: str, text: str) -> bool:
    """Say whether a name stands in a text. A word such as Time must not open a sentence."""
    parts = re.split(r"[ -]", name)
    if parts[0].upper() not in text and parts[0] not in text:
        return False
    before, after = ("", "") if name[0] >= _NO_SPACES else _NOT_WITHIN_A_WORD
    spelling = "[ \u00a0-]".join(map(re.escape, parts))
    spellings = f"{spelling}|{spelling.upper()}"
    if is_one_word(name.lower()):
        before, spellings = r"(?<=[a-z,:] )", spelling
    return re.search(f"{before}(?:{spellings}){after}", text) is not None


@functools.lru_cache(maxsize=16)
def _credits(opening: str, closing: str) -> list[str]:
    credits = [found[1] for found in _BRACKETS.finditer(opening) if _is_dateline(found)]
    credits += [found[1]] if (found := _NO_BRACKETS.match(opening)) else []
    credits += [found[1] for found in _BRACKETS.finditer(closing) if found.end() == len(closing)]
    credits += _SIGNED.findall(closing)
    return [part for credit in credits for part in _CREDIT_PARTS.split(credit)]


def _is_dateline(brackets: re.Match[str]) -> bool:
    """Those that end a caption credit the photograph. A dateline's have text after them."""
    before = brackets.string[: brackets.start()].rpartition("\n")[2]
    after = brackets.string[brackets.end() :].partition("\n")[0]
    return len(before) <= _PLACE_CHARS and len(after) >= min(len(before), _PLACE_CHARS // 4)


def _bare(name: str) -> str:
    return name.strip().removeprefix("The ").removeprefix("the ")


@functools.cache
def _agencies() -> _Agencies:
    entries = [entry.split("|") for entry in words("stories", "agencies")]
    return _Agencies(
        {name: names[0] for _, *names in entries for name in names},
        {site: tuple(names) for sites, *names in entries for site in sites.split()},
    )
