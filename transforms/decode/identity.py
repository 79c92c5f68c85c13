"""An article's URL, domain and identifier."""

import hashlib
import re

from side_inputs.publishers.mirrors import original_host, original_url
from side_inputs.publishers.sites import without_credentials, written_host
from transforms.article import Article
from transforms.decode.fields import NO_VALUE, Fields
from transforms.decode.urls import is_no_article, is_shared_address
from transforms.record import Record

_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d_][\w-]+(?::\d+)?(?:[/?#]|$)")
_BARE_CREDENTIALS = re.compile(r"^(?!mailto:)[^/?#@:\s]*+:[^/?#\s]*@")
_PLACEHOLDERS = frozenset({*NO_VALUE, "", "--", "?", "<na>", "nil", "undefined", "unknown"})


def sha256hex(content: str | bytes) -> str:
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(encoded).hexdigest()


def tidy_url(url: str | None) -> str | None:
    """Return a URL as given, less outer spaces, and with a scheme if it lacked one."""
    url = (url or "").strip()
    if url.startswith("//"):
        return f"https:{url}"
    return f"https://{url}" if _BARE_HOST.match(url) else url or None


def url_identifier(url: str | None) -> str | None:
    """Return FANDANGO's identifier for a URL, or None if it has no host."""
    host = written_host(url)
    return sha256hex(host) + sha256hex(url) if url and host else None


def public_url(url: str | None) -> str | None:
    """Return a tidy URL with no user or password in it."""
    return tidy_url(_BARE_CREDENTIALS.sub("", without_credentials((url or "").strip())))


def supplied_identifier(fields: Fields) -> str | None:
    """Return a record's own identifier, unless it is blank or a word for having none."""
    identifier = fields.text_or_number("identifier") or ""
    return None if identifier.strip().lower() in _PLACEHOLDERS else identifier


def identify(fields: Fields, content: str | bytes) -> Article:
    """Return an article with only its identifier, URL and domain."""
    given, domain = fields.text("url"), fields.text("source_domain")
    identifier = supplied_identifier(fields) or url_identifier(tidy_url(given))
    if not identifier:
        outlet = domain or fields.text("site_name")
        identifier = (sha256hex(outlet) if outlet else "") + sha256hex(content)
    url = public_url(given)
    return Article(identifier=identifier, url=url, source_domain=domain or original_host(url))


def with_url(record: Record, url: str) -> Record:
    """Give a record the URL that its page names, with the domain and identifier that follow.

    The address of a front page or a section tells the site, but is not the article's.
    """
    article = record.article
    stays = record.crawled.has_identifier or is_shared_address(url)
    return record.with_article(
        url=None if is_no_article(original_url(url) or url) else public_url(url),
        source_domain=article.source_domain or original_host(url),
        identifier=(None if stays else url_identifier(url)) or article.identifier,
    )
