"""Splits a URL's host into the parts that identify a site."""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import tldextract

from side_inputs.platform.cache import once_per_process

_BLOG_HOSTS = Path(__file__).parents[1] / "data" / "blog_hosts.toml"
MAX_HOST_CHARS = 253  # as DNS has it
_NO_DOMAIN = re.compile(r"[\d.]+|.*:.*|localhost")
_CREDENTIALS = re.compile(r"(^//|://)[^/?#\\\s]+@")
# These lead to a site's own pages, so they name no tenant.
FRONT_DOORS = frozenset({"www", "m", "mobile", "amp", "open"})


class Site(msgspec.Struct, frozen=True):
    """``www.bbc.co.uk`` has the subdomain ``www``, the name ``bbc`` and the suffix ``co.uk``.

    ``ferry.wordpress.com`` has the name ``wordpress`` too, and the tenant ``ferry``.
    """

    host: str
    subdomain: str
    name: str
    suffix: str
    tenant: str = ""
    platform: str = ""  # the blog host's own domain, where there is a tenant

    @property
    def domain(self) -> str:
        """The registered domain, such as ``bbc.co.uk``."""
        return f"{self.name}.{self.suffix}" if self.suffix else self.name

    @property
    def is_tenant(self) -> bool:
        """Whether the site lodges with a blog host, whose registration says nothing about it."""
        return bool(self.tenant)

    @property
    def own_name(self) -> str:
        """The label that the site's owner chose."""
        return self.own_domain.partition(".")[0]

    @property
    def own_suffix(self) -> str:
        """What follows that label: a public suffix, or a blog host's domain."""
        return self.own_domain.partition(".")[2]

    @property
    def own_domain(self) -> str:
        """The shortest domain that belongs to this site alone."""
        if self.tenant:
            return f"{self.tenant}.{self.platform}"
        if not self.suffix:  # one that the list lacks, such as .example
            return ".".join(self.host.split(".")[-2:])
        return self.suffix if self.name in ("", "www") else self.domain


@once_per_process
def _splitter() -> tldextract.TLDExtract:
    # With its defaults, tldextract downloads the suffix list.
    return tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)


@functools.cache
def blog_hosts() -> Mapping[str, frozenset[str]]:
    """Return the lists of ``data/blog_hosts.toml``, which describes each."""
    lists = tomllib.loads(_BLOG_HOSTS.read_text(encoding="utf-8"))
    return {key: frozenset(entries) for key, entries in lists.items()}


@functools.lru_cache(maxsize=128)  # most stages ask, for each record of a batch
def host_of(url: str | None) -> str | None:
    """Return a URL's host in lower case, without port or final dot, or None if it has none.

    Full-width letters and ideographic dots are the ordinary ones, as they are to a browser.
    """
    host = written_host(url)
    if host is None or host.isascii():
        return host
    return unicodedata.normalize("NFKC", host).lower().replace("。", ".").rstrip(".") or None


@functools.lru_cache(maxsize=256)  # every stage asks, for each record of a batch
def written_host(url: str | None) -> str | None:
    """Return a URL's host in the characters that it was written in."""
    try:
        # To a browser, and so to a crawler, the host of https://a.com\@b.com is a.com.
        host = (urlsplit((url or "").replace("\\", "/")).hostname or "").rstrip(".")
    except ValueError:
        return None
    return host if 0 < len(host) <= MAX_HOST_CHARS else None


def without_credentials(text: str) -> str:
    """Take the user and password out of every URL in a text."""
    return _CREDENTIALS.sub(r"\1", text) if "@" in text else text


def ascii_host(host: str) -> str:
    """Return a host as DNS spells it. Raise ValueError if it cannot be one."""
    host = host.lower().removesuffix(".")
    if host.isascii():
        return host
    import idna  # Python's own codec is IDNA 2003, which sends straße.de to strasse.de

    return idna.encode(host, uts46=True).decode()


def site_name(url: str | None) -> str | None:
    """Name the site that a URL is on: by its own domain, or by an address and any port."""
    host = host_of(url)
    if host is None:
        return None
    try:
        if not _NO_DOMAIN.fullmatch(host):
            return site_of(ascii_host(host)).own_domain
        port = urlsplit(url or "").port
    except ValueError:
        return None
    host = f"[{host}]" if ":" in host else host
    return host if port in (None, 80, 443) else f"{host}:{port}"


@functools.lru_cache(maxsize=8192)
def site_of(host: str) -> Site:
    """Split a host, as ``host_of`` gives it, by the public suffix list and the blog hosts."""
    parts = _splitter().extract_str(host, include_psl_private_domains=True)
    platform = ""
    if parts.is_private and not (parts.domain and _is_registry(parts.suffix)):
        platform = parts.suffix
        parts = _splitter().extract_str(host)
    if parts.subdomain:
        platform = _blog_host(parts.subdomain, parts.domain, parts.suffix) or platform
    tenant = host.removesuffix(platform).rstrip(".").rpartition(".")[2] if platform else ""
    if not tenant or tenant in FRONT_DOORS:
        tenant = platform = ""
    return Site(host, parts.subdomain, parts.domain, parts.suffix, tenant, platform)


def _is_registry(suffix: str) -> bool:
    first, *rest = suffix.split(".")
    return len(rest) == 1 and first in blog_hosts()["registries"]


def _blog_host(subdomain: str, name: str, suffix: str) -> str | None:
    known = blog_hosts()["by_subdomain"]
    domain = f"{name}.{suffix}"
    section = f"{subdomain.rpartition('.')[2]}.{domain}"
    if section in known:
        return section
    return domain if domain in known or f"{name}.*" in known else None
