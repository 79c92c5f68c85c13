"""A site: its replies by path, and the truth about what it holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tests.generated_web import markup

HTML = "text/html; charset=utf-8"
XML = "application/xml"


class Asked(NamedTuple):
    """A request. ``path`` includes the query, and header names are in lower case."""

    host: str
    path: str
    headers: dict[str, str]
    time: float
    status: int = 0

    @property
    def url(self):
        return f"http://{self.host}{self.path}"


@dataclass
class Reply:
    """``flood`` and ``drip`` repeat the body for ever, fast or slowly. ``cut`` sends half."""

    body: str | bytes = b""
    content_type: str = HTML
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    manner: Literal["whole", "flood", "drip", "cut", "silent", "hang_up"] = "whole"


def redirect(location, status=301):
    return Reply(status=status, headers={"Location": location})


@dataclass
class Site:
    """A reply may be a function of the request. The path ``*`` answers for all that are unknown.

    ``port`` says where the name leads: the web's HTTP or TLS server, or a port that refuses.
    """

    host: str
    replies: dict[str, Reply | Callable[[Asked], Reply]] = field(default_factory=dict)
    port: Literal["http", "tls", "closed"] = "http"
    validator: Literal["etag", "date", "none"] = "etag"
    articles: dict[str, str] = field(default_factory=dict)  # headlines by URL
    links: dict[str, list[str]] = field(default_factory=dict)  # to other sites, by page URL

    def url(self, path="/"):
        return f"{'https' if self.port == 'tls' else 'http'}://{self.host}{path}"

    def add_article(self, path=None, *, links=(), findable=True, story=None, head="", extra=""):
        """Add a story, made up unless it is given, and return its path and headline."""
        headline, paragraphs = story or markup.story(f"{self.host} {len(self.replies)}")
        path = path or f"/news/{markup.slug(headline)}-{len(self.replies)}"
        self._add(path, markup.article(headline, paragraphs, links, head, extra), links)
        if findable:
            self.articles[self.url(path)] = headline
        return path, headline

    def add_listing(self, path, links, head=""):
        """Add an index page. ``links`` are pairs of an address and its text."""
        self._add(path, markup.listing(self.host, links, head), links)

    def _add(self, path, html, links):
        self.replies[path] = Reply(html)
        away = [url for url, _ in links if "://" in url and url.split("/")[2] != self.host]
        self.links[self.url(path)] = away

    def answer(self, asked):
        known = (asked.path, asked.path.partition("?")[0].partition(";")[0], "*")
        reply = next((self.replies[path] for path in known if path in self.replies), None)
        if callable(reply):
            return reply(asked)
        return reply or Reply("<html><title>Not found</title></html>", status=404)
