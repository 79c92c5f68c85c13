"""What a record's address, outlet and words say of whether it is news, a blog's post or neither."""

import functools
import re

from side_inputs.languages.word_lists import words, words_by_language
from side_inputs.publishers.hosts import ascii_host, folder_host
from side_inputs.publishers.mirrors import original_url
from side_inputs.publishers.sites import host_of, site_of
from side_inputs.publishers.spelling import title_words
from side_inputs.publishers.suffixes import Market, market_of
from transforms.record import Record

_OPENING_CHARS = 1200  # a voice shows by then
_MAX_PATH_CHARS = 300
_OFTEN = 3
_BLOG = re.compile(r"(?:^|[./_-])(?:we)?blogs?(?:[./_-]|$)|blog\.")
_WIKI = re.compile(r"(?:^|[./])wiki(?:pedia|books|voyage)?[./]")
_PATHS = {
    "month_in_path": re.compile(r"/(?:19|20)\d\d/\d\d?/"),
    "number_in_path": re.compile(r"[/_=-]\d{5,}\b"),
    "front_page": re.compile(r"^/?$"),
    "short_slug": re.compile(r"/[a-z]+(?:-[a-z]+)?(?:/|\.html?)?$"),
    "slug_alone": re.compile(r"^/[a-z\d]+(?:-[a-z\d]+){2,}/?$"),
}


@functools.cache
def _advice(language: str | None) -> tuple[str, ...]:
    return tuple(f" {word} " for word in _of_language(language, "advice"))


@functools.cache
def _words(key: str) -> frozenset[str]:
    return frozenset(words("document_types", key))


def traits_of(record: Record) -> set[str]:
    """Return the names of what holds of a record, its page's markup included."""
    markup = record.candidates.markup if record.candidates else ()
    holds = {"any": True, "listed": record.listed is not None}
    holds |= _of_address(record) | _of_words(record)
    # Alone, a short address says too little to make a page anything but news.
    holds["short_slug"] = holds.get("short_slug", False) and "undated" in markup
    return {*markup, *(name for name, is_so in holds.items() if is_so)}


def _of_address(record: Record) -> dict[str, bool]:
    url = original_url(record.article.url or "") or ""
    host = ascii_host(host_of(url) or record.article.source_domain)
    if host is None:
        return {}
    site = site_of(host)
    is_lodger = site.is_tenant or folder_host(host) is not None
    own = "" if is_lodger else host  # there is a "press" in wordpress.com
    path = "/" + "".join(url.split("/", 3)[3:]).partition("?")[0] if url else "/_/_"
    path = path[:_MAX_PATH_CHARS].lower()
    folders = set(path.split("/"))
    return {
        "blog_host": is_lodger,
        "blog_address": bool(_BLOG.search(host + path)),
        "wiki": bool(_WIKI.search(host + path)),
        "institution": market_of(site) is Market.VETTED,
        "outlet_host": any(map(own.__contains__, _words("outlet_words"))),
        "news_folder": not folders.isdisjoint(_words("news_folders")),
        "section_folder": not folders.isdisjoint(title_words("sections")),
        "standing_folder": not _words("standing_folders").isdisjoint(
            {*folders, host.split(".")[0]}
        ),
    } | {name: bool(pattern.search(path)) for name, pattern in _PATHS.items()}


def _of_words(record: Record) -> dict[str, bool]:
    article = record.article
    headline = f" {(article.headline or '')[:_OPENING_CHARS].lower()} "
    opening = (article.article_body or "")[:_OPENING_CHARS].lower().split()
    telling = list(filter(_counted(article.language).__contains__, opening))

    def count(key: str) -> int:
        return sum(map(_of_language(article.language, key).__contains__, telling))

    return {
        "advice": any(map(headline.__contains__, _advice(article.language))),
        "first_person": count("me") >= _OFTEN,
        "second_person": count("you") >= _OFTEN - 1,
        "reporting": count("reporting") > 0,
    }


@functools.cache
def _counted(language: str | None) -> frozenset[str]:
    return frozenset().union(*(_of_language(language, key) for key in ("me", "you", "reporting")))


@functools.cache
def _of_language(language: str | None, key: str) -> frozenset[str]:
    """With their punctuation, since taking it off a whole text costs more than all the rest."""
    listed = words_by_language("document_types").get(language or "", {}).get(key, ())
    return frozenset(word + mark for word in listed for mark in ("", ",", ".", ":"))
