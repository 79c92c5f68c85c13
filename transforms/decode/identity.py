"""An article's URL, domain and identifier."""

import hashlib
import re

from side_inputs.sites import host_of
from transforms.record import Record

_BARE_HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d_][\w-]+(?::\d+)?(?:[/?#]|$)")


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
    host = host_of(url)
    return sha256hex(host) + sha256hex(url) if url and host else None


def with_url(record: Record, url: str) -> Record:
    """Give a record the URL that its page names, with the domain and identifier that follow."""
    article = record.article
    supplied = record.crawled.has_identifier
    return record.with_article(
        url=url,
        source_domain=article.source_domain or host_of(url),
        identifier=(None if supplied else url_identifier(url)) or article.identifier,
    )
