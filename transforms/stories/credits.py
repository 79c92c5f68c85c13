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

# A dateline is within this much of the start, and a closing credit within as much of the end.
EDGE_CHARS = 200
# Scripts from Thai onwards put no space around a name.
_NO_SPACES = "\u0e00"
_NOT_WITHIN_A_WORD = r"(?<![0-9A-Za-z\u00c0-\u0dff])", r"(?![0-9A-Za-z\u00c0-\u0dff])"
_BRACKETS = re.compile(r"[(（\[【]([^()（）\[\]【】]{2,60})[)）\]】]")
_CREDIT_PARTS = re.compile(r"\s*[/,،|=＝;]\s*")
_SIGNED = re.compile(r"(?:\n|[.!?]\s+[-–—/])\W*+([^\n.]{2,40})\W*$")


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
    return frozenset(_bare(name) for name in names if name)


def bylined(article: Article) -> list[str]:
    """Return the names in an article's byline, in its dateline's brackets, and in its sign-off."""
    text = article.article_body or ""
    opening, closing = text[:EDGE_CHARS], text[-EDGE_CHARS:].rstrip()
    credits = _BRACKETS.findall(opening) + _SIGNED.findall(closing)
    credits += [found[1] for found in _BRACKETS.finditer(closing) if found.end() == len(closing)]
    parts = [part for credit in credits for part in _CREDIT_PARTS.split(credit)]
    return [_bare(name) for name in (*article.organizations, *parts)]


def agency_of(article: Article) -> str | None:
    """Return the news agency that an article says it is from, unless that is its own outlet."""
    by_name = _agencies().by_name
    named = [name for name in bylined(article) if name in by_name]
    return by_name[named[0]] if named and names_of(article).isdisjoint(named) else None


def is_named(name: str, text: str) -> bool:
    """Say whether a name stands in a text. A word such as Time must not open a sentence."""
    if name.upper() not in text and name not in text:
        return False
    before, after = ("", "") if name[0] >= _NO_SPACES else _NOT_WITHIN_A_WORD
    spellings = f"{re.escape(name)}|{re.escape(name.upper())}"
    if is_one_word(name.lower()):
        before, spellings = r"(?<=[a-z,:] )", re.escape(name)
    return re.search(f"{before}(?:{spellings}){after}", text) is not None


def _bare(name: str) -> str:
    return name.strip().removeprefix("The ").removeprefix("the ")


@functools.cache
def _agencies() -> _Agencies:
    entries = [entry.split("|") for entry in words("stories", "agencies")]
    return _Agencies(
        {name: names[0] for _, *names in entries for name in names},
        {site: tuple(names) for sites, *names in entries for site in sites.split()},
    )
