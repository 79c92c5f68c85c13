"""Splits a URL's host into the parts that identify a site."""

import functools
from urllib.parse import urlsplit

import msgspec
import tldextract

from side_inputs.cache import once_per_process


class Site(msgspec.Struct, frozen=True):
    """``www.bbc.co.uk`` has the subdomain ``www``, the name ``bbc`` and the suffix ``co.uk``."""

    host: str
    subdomain: str
    name: str
    suffix: str

    @property
    def domain(self) -> str:
        """The registered domain, such as ``bbc.co.uk``."""
        return f"{self.name}.{self.suffix}" if self.suffix else self.name


@once_per_process
def _splitter() -> tldextract.TLDExtract:
    # With its defaults, tldextract downloads the suffix list.
    return tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)


def host_of(url: str | None) -> str | None:
    """Return a URL's host in lower case, without port or final dot, or None if it has none."""
    try:
        return (urlsplit(url or "").hostname or "").rstrip(".") or None
    except ValueError:
        return None


@functools.lru_cache(maxsize=8192)
def site_of(host: str) -> Site:
    """Split a host, as ``host_of`` gives it, by the public suffix list."""
    parts = _splitter()(host)
    return Site(host, parts.subdomain, parts.domain, parts.suffix)
