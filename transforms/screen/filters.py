"""The user's own filters. Each stands in the graph as early as its field is known."""

from side_inputs.publishers.mirrors import original_host
from side_inputs.publishers.sites import host_of
from transforms.record import Record
from transforms.stage import Context, Stage


def is_on(host: str, wanted: tuple[str, ...]) -> bool:
    """Say whether a host is one of those wanted, or a subdomain of one."""
    names = (name.lower().removeprefix("www.") for name in wanted)
    return any(host == name or host.endswith(f".{name}") for name in names)


def is_between(date: str, since: str | None, until: str | None) -> bool:
    """Say whether a date can lie within inclusive bounds. Each may be a year, a month or a day."""

    def order(bound: str) -> int:
        shared = min(len(date), len(bound))
        return (date[:shared] > bound[:shared]) - (date[:shared] < bound[:shared])

    return (since is None or order(since) >= 0) and (until is None or order(until) <= 0)


class FilterByHost(Stage):
    """Discards records from hosts other than ``--host``, before their page is parsed."""

    name = "host_filter"
    is_light = True

    def is_wanted(self) -> bool:
        return bool(self.settings.hosts)

    def process(self, record: Record, context: Context) -> Record:
        hosts = _hosts_of(record.article.url)
        if not hosts or any(is_on(host, self.settings.hosts) for host in hosts):
            return record
        return record.discarded("filtered", f"--host: it is from {hosts[0]}")


class FilterByPageHost(FilterByHost):
    """Does the same for records whose URL only the page could give, and those with none."""

    name = "page_host_filter"

    def process(self, record: Record, context: Context) -> Record:
        if _hosts_of(record.article.url):
            return super().process(record, context)
        # A page that names only its front page has a domain, though no URL.
        domain = record.candidates and record.article.source_domain
        if domain and is_on(domain.lower(), self.settings.hosts):
            return record
        return record.discarded("filtered", "--host: it has no URL")


def _hosts_of(url: str | None) -> list[str]:
    """An archived page is on its own site, and on the archive's."""
    return [host for host in (original_host(url), host_of(url)) if host]


class FilterByLanguage(Stage):
    """Discards articles in languages other than ``--language``, and in an unknown one."""

    name = "language_filter"
    is_light = True

    def is_wanted(self) -> bool:
        return bool(self.settings.languages)

    def process(self, record: Record, context: Context) -> Record:
        language = record.article.language
        if language in self.settings.languages:
            return record
        return record.discarded("filtered", f"--language: it is {language or 'unknown'}")


class FilterByDate(Stage):
    """Discards articles published outside ``--since`` and ``--until``, and undated ones."""

    name = "date_filter"
    is_light = True

    def is_wanted(self) -> bool:
        return bool(self.settings.since or self.settings.until)

    def process(self, record: Record, context: Context) -> Record:
        date = record.article.date_published
        if date and is_between(date, self.settings.since, self.settings.until):
            return record
        return record.discarded("filtered", f"--since, --until: its date is {date or 'unknown'}")
