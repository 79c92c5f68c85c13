"""Which addresses lead to one page, and which articles come from one outlet."""

import re
from urllib.parse import unquote, urlsplit

from side_inputs.publishers.mirrors import original_url
from side_inputs.publishers.sites import FRONT_DOORS, host_of, site_name
from transforms.article import Article
from transforms.decode.urls import is_shared_address, page_choices

_RENDITION = r"(?:amp|amphtml|print|printable|mobile)"
# The same page for a phone or a printer, a session, and a folder's default document.
_NOT_THE_PAGE = re.compile(
    rf"/{_RENDITION}(?=/|$)|[._-]amp(?=\.html?$|$)|\.print(?=\.html?$|$)|;jsessionid=[^/]*"
    r"|/(?:index|default)\.(?:s?html?|php|aspx?)$"
)
_LATER_PAGE = re.compile(r"(?:^|&)page=([2-9]|[1-9]\d)(?=&|$)")
_VIEW = re.compile(rf"(?:view|format|mode|template|tmpl|type|_?amp)=(?:{_RENDITION}|true|1|)")


def normalised_url(url: str | None) -> str | None:
    """Return what all the addresses of one page have in common, such as ``a.example/ferry?id=7``.

    Return None for an address that is no single article's, such as a front page's.
    """
    url = url and (original_url(url) or url)
    host = host_of(url)
    if not url or not host or is_shared_address(url):
        return None
    parts = urlsplit(url)
    door, _, rest = host.partition(".")
    host = rest if door in FRONT_DOORS and "." in rest else host
    if ":" in parts.netloc and ":" in (site := site_name(url) or ""):  # a server with a port
        host = site
    path = _NOT_THE_PAGE.sub("", unquote(parts.path)).rstrip("/")
    later_page = {("page", number) for number in _LATER_PAGE.findall(parts.query)}
    pairs = ("=".join(pair) for pair in sorted(page_choices(parts) | later_page))
    query = "&".join(pair for pair in pairs if not _VIEW.fullmatch(pair.lower()))
    return f"{host}{path}?{query}" if query else host + path if path else None


def site_of_article(article: Article) -> str | None:
    """Return the site that published an article, named as in the site graph."""
    domain = article.source_domain
    given = domain and site_name(domain if "//" in domain else f"//{domain}")
    return given or site_name(article.url and original_url(article.url))


def outlet_of(article: Article) -> str | None:
    """Return what one outlet's articles have in common, or None if nothing tells the outlet.

    Only the publisher list can join two sites. Any site can give itself another's name.
    """
    evidence = article.evidence.get("publisher")
    if article.publisher and evidence and evidence.source == "publisher_list":
        return article.publisher
    return site_of_article(article) or article.publisher
