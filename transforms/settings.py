"""Everything that changes what the stages do. It travels with the job."""

from typing import Any, Literal

import msgspec

from side_inputs.models.topics.labels import Label
from side_inputs.platform.redaction import public_address, without_url_secrets

Lookup = Literal["whois", "images", "crossref", "archive"]
TopicMethod = Literal["embedding", "nli"]


class SiteRule(msgspec.Struct, frozen=True, omit_defaults=True):
    """CSS selectors for a site and its subdomains. ``SELECTOR@NAME`` takes an attribute."""

    site: str
    headline: str = ""
    body: str = ""
    authors: str = ""
    date: str = ""
    drop: str = ""

    def selectors(self) -> dict[str, str]:
        values = msgspec.structs.asdict(self).items()
        return {key: selector for key, selector in values if selector and key != "site"}


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Settings for the stages. ``docs/settings.md`` describes each under its option's name."""

    max_record_bytes: int = 32 * 2**20
    record_timeout: float = 30.0
    fields: tuple[tuple[str, str], ...] = ()  # our name for a field, and the user's
    body: Literal["text", "markdown"] = "text"
    language_detector: Literal["auto", "fast", "langdetect"] = "auto"
    ner: str = "multilingual"
    date_model: str | None = None
    explain: bool = False  # whether stages keep a Note for each candidate that they weigh
    stages: tuple[str, ...] = ()
    site_rules: tuple[SiteRule, ...] = ()
    keyphrases: bool = False
    entities: bool = False

    topics: tuple[Label | str, ...] = ()  # a string is a label with only a name
    keep_topics: tuple[str, ...] = ()
    drop_topics: tuple[str, ...] = ()
    topic_threshold: float = 0.35
    topic_method: TopicMethod = "embedding"
    topic_model: str | None = None  # None is the method's own

    languages: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None

    # The size and ratio rules of FANDANGO's deliverable D3.3.
    image_min_size: int = 100
    image_min_ratio: float = 0.3
    image_max_ratio: float = 5.2
    keep_all_images: bool = False

    lookups: tuple[Lookup, ...] = ()
    lookup_timeout: float = 10.0
    allow_hosts: tuple[str, ...] = ()
    contact: str | None = None
    whois_cache_days: float = 30.0
    new_domain_days: int = 90
    rdap_bootstrap_url: str = "https://data.iana.org/rdap/dns.json"
    whois_server: str | None = None  # HOST[:PORT], in place of the one that IANA names
    crossref_url: str = "https://api.crossref.org"
    archive_url: str = "https://web.archive.org"

    @property
    def finds_topics(self) -> bool:
        return bool(self.topics or self.keep_topics or self.drop_topics)


_SERVICES = ("rdap_bootstrap_url", "whois_server", "crossref_url", "archive_url")
_MODELS = ("ner", "date_model", "topic_model")


def public_settings(settings: Settings) -> dict[str, Any]:
    """Return the settings as JSON values, with no password or token: fit to store and to show."""
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(settings))
    defaults = Settings()
    for name in _SERVICES:
        if values[name] and values[name] != getattr(defaults, name):
            values[name] = public_address(values[name])
    for name in _MODELS:
        values[name] = values[name] and without_url_secrets(values[name])
    return values | {"allow_hosts": list(map(public_address, settings.allow_hosts))}
