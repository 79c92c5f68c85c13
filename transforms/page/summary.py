"""A page's description, keywords, locale and outgoing links."""

import re

from transforms.decode.text import mend_line
from transforms.page.addresses import absolute, same_page
from transforms.page.metadata import articles_in, first_of, listed, text_in
from transforms.page.parsed import ParsedPage

_KEYWORD_TAGS = ("news_keywords", "keywords", "article:tag", "citation_keywords", "dc.subject")
_BETWEEN_KEYWORDS = re.compile("[,;，、|]")
_LOCALE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8}){0,3}")
_SHARING = re.compile(r"/(?:sharer?(?:\.php)?|intent/\w+|shareArticle|pin/create/\w+)/?\?")
# Past these, a description is the whole text and keywords are stuffing.
_MAX_DESCRIPTION_CHARS = 2000
_MAX_KEYWORD_CHARS = 80
_MAX_KEYWORDS = 50


def description_of(page: ParsedPage) -> str | None:
    return mend_line(page.stated.description[:_MAX_DESCRIPTION_CHARS]) or None


def keywords_of(page: ParsedPage) -> tuple[str, ...]:
    """Return the keywords that a page states, each once whatever its case."""
    stated = [content for name in _KEYWORD_TAGS for content in page.meta.get(name, ())]
    for article in articles_in(page.json_ld)[:1]:
        stated += filter(None, map(text_in, listed(article.get("keywords"))))
    joined = mend_line(",".join(stated)[: _MAX_KEYWORDS * _MAX_KEYWORD_CHARS])
    keywords: dict[str, str] = {}
    for keyword in map(str.strip, _BETWEEN_KEYWORDS.split(joined)):
        if 0 < len(keyword) <= _MAX_KEYWORD_CHARS:
            keywords.setdefault(keyword.casefold(), keyword)
    return tuple(keywords.values())[:_MAX_KEYWORDS]


def locale_of(page: ParsedPage) -> str | None:
    """Return the declared locale, with a region if any declaration of that language has one."""
    root = page.tree.root.attributes if page.tree.root else {}
    declared = [root.get("lang") or root.get("xml:lang")]
    declared += [first_of(page.meta, name) for name in ("og:locale", "content-language")]
    declared += [text_in(a.get("inLanguage")) for a in articles_in(page.json_ld)[:1]]
    tags = [(one or "").strip().replace("_", "-") for one in declared]
    tags = [tag for tag in tags if _LOCALE.fullmatch(tag)]
    if not tags:
        return None
    regional = (tag for tag in tags if tag.lower().startswith(f"{tags[0].lower()}-"))
    return next(regional, tags[0])


def links_of(page: ParsedPage) -> tuple[str, ...]:
    """Return the web addresses that the body links to, in order, less the page's own."""
    blocks = page.outline.blocks
    hrefs = dict.fromkeys(href for index in page.body_blocks for _, _, href in blocks[index].links)
    urls = filter(None, (absolute(href, page.base) for href in hrefs))
    return tuple(
        dict.fromkeys(url for url in urls if not (same_page(url, page.url) or _SHARING.search(url)))
    )
