"""The options that become ``Settings``, shared by every command that runs the stages."""

import functools
import re
from collections.abc import Callable
from typing import Any, get_args

import click
import pycountry

from pipeline.cli.config import option
from pipeline.cli.topic_options import check_topics, given_labels, given_names
from pipeline.output.dialects import Dialect
from side_inputs.platform.errors import CannotRunError
from side_inputs.publishers.sites import host_of
from transforms.article import first_instant
from transforms.decode.names import Mapped, mapped_fields
from transforms.settings import Lookup, Settings, TopicMethod

Command = Callable[..., Any]

_DEFAULTS = Settings()
_POSITIVE = click.FloatRange(0, min_open=True)


def _listed(check: Callable[[str], str]) -> Command:
    """Let a repeatable option take values parted by commas too."""

    def split(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        items = (item for value in values for item in re.split(r"[,\s]+", value) if item)
        return tuple(dict.fromkeys(map(check, items)))

    return split


def _lookup(name: str) -> str:
    if name.lower() not in get_args(Lookup):
        raise click.BadParameter(f"{name!r} is not one of {', '.join(get_args(Lookup))}")
    return name.lower()


def _language(code: str) -> str:
    if pycountry.languages.get(alpha_2=code) is None:
        raise click.BadParameter(f"{code!r} is not an ISO 639-1 code, such as en or de")
    return code.lower()


def _host(name: str) -> str:
    host = host_of(name if "://" in name else f"//{name}")
    if host is None:
        raise click.BadParameter(f"{name!r} is not a host name")
    return host


def checked_day(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    try:
        if re.fullmatch(r"\d{4}(-\d\d){0,2}", value):
            first_instant(value)
            return value
    except ValueError as error:
        raise click.BadParameter(f"{value!r}: {error}") from error
    raise click.BadParameter(f"{value!r} is not YYYY, YYYY-MM or YYYY-MM-DD")


def _site_rules(_: click.Context, __: click.Parameter, paths: tuple[str, ...]) -> Any:
    """The files are read here, so workers need none. A later file's rule for a site wins."""
    if not paths:
        return ()
    from transforms.fields.site_rules.files import read_site_rules

    return tuple({rule.site: rule for path in paths for rule in read_site_rules(path)}.values())


def _fields(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> Mapped:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"{pair!r} is not NAME=COLUMN, such as text=story")
    try:
        return mapped_fields(pair.partition("=")[::2] for pair in pairs)
    except CannotRunError as error:
        raise click.BadParameter(str(error)) from error


def _setting(flag: str, field: str | None = None, **attributes: Any) -> Callable[[Any], Any]:
    field = field or flag.removeprefix("--").replace("-", "_")
    default = getattr(_DEFAULTS, field)
    return option(flag, field, default=default, multiple=isinstance(default, tuple), **attributes)


# fmt: off
_OPTIONS = (
    option("--field", "fields", metavar="NAME=COLUMN", multiple=True, callback=_fields,
           help="Say which of your fields is one of ours: text=story.body."),
    option("--publishers", "publisher_lists", metavar="FILE", multiple=True,
           help="A CSV or JSON list of outlets that adds to the bundled one and overrides it."),
    _setting("--site-rules", metavar="FILE", callback=_site_rules,
             help="CSS selectors for sites that come out wrong, in TOML."),
    _setting("--body", type=click.Choice(["text", "markdown"]),
             help="How a page's body is written."),
    _setting("--language-detector", type=click.Choice(["auto", "fast", "langdetect"]),
             help="auto is the fast detector, with langdetect deciding close calls."),
    _setting("--ner", metavar="MODEL",
             help="multilingual, by-language, hub:MODEL, flair[:MODEL] or a spaCy model's folder."),
    _setting("--date-model", metavar="FILE", help="Rank dates with weights from train-dates."),
    _setting("--stage", "stages", metavar="MODULE:NAME", help="Add a stage of your own."),
    _setting("--keyphrases", is_flag=True, help="Find each article's keywords and phrases."),
    _setting("--entities", is_flag=True, help="Find the people, organisations and places named."),
    _setting("--topics", metavar="LABELS|FILE", callback=given_labels,
             help='Say which of these each article is about: "politics,sport", or a file.'),
    _setting("--keep-topics", metavar="LABELS", callback=given_names,
             help="Keep only articles about one of these."),
    _setting("--drop-topics", metavar="LABELS", callback=given_names,
             help="Discard articles about one of these."),
    _setting("--topic-threshold", type=click.FloatRange(0, 1), metavar="SCORE",
             help="A label with a lower score does not fit. 0 lists every label."),
    _setting("--topic-method", type=click.Choice(get_args(TopicMethod)),
             help="nli is entailment: far slower, and it needs the torch extra."),
    _setting("--topic-model", metavar="MODEL",
             help="A name on Hugging Face, a folder, or multilingual. The default knows English."),
    _setting("--language", "languages", metavar="CODES", callback=_listed(_language),
             help="Keep only articles in these languages."),
    _setting("--host", "hosts", metavar="HOSTS", callback=_listed(_host),
             help="Keep only articles from these hosts and their subdomains."),
    _setting("--since", metavar="DATE", callback=checked_day,
             help="Keep only articles published in or after this year, month or day."),
    _setting("--until", metavar="DATE", callback=checked_day,
             help="Keep only articles published in or before this year, month or day."),
    _setting("--image-min-size", type=click.IntRange(0), metavar="N",
             help="Drop images with no more pixels than N by N."),
    _setting("--image-min-ratio", type=_POSITIVE, metavar="RATIO",
             help="Drop images whose width over height is below this."),
    _setting("--image-max-ratio", type=_POSITIVE, metavar="RATIO",
             help="Drop images whose width over height is above this."),
    _setting("--keep-all-images", is_flag=True, help="Drop no icon, tracker or banner."),
    _setting("--lookup", "lookups", metavar="NAMES", callback=_listed(_lookup),
             help=f"Ask the network: {', '.join(get_args(Lookup))}."),
    _setting("--lookup-timeout", type=_POSITIVE, metavar="SECONDS",
             help="The deadline for one whole lookup."),
    _setting("--allow-host", "allow_hosts", metavar="HOSTS", callback=_listed(str),
             help="Let lookups reach these hosts although their address is not public."),
    _setting("--contact", metavar="EMAIL", help="Tell the services that are asked who is asking."),
    _setting("--whois-cache-days", type=click.FloatRange(0), metavar="DAYS",
             help="How long a domain's registration is remembered."),
    _setting("--new-domain-days", type=click.IntRange(0), metavar="DAYS",
             help="Flag domains registered at most this long before the article."),
    _setting("--rdap-bootstrap-url", metavar="URL", help="The list of RDAP servers."),
    _setting("--whois-server", metavar="HOST[:PORT]", help="Ask this WHOIS server for all."),
    _setting("--crossref-url", metavar="URL", help="Crossref's API."),
    _setting("--archive-url", metavar="URL", help="The Wayback Machine."),
    _setting("--max-record-bytes", type=click.IntRange(1), metavar="BYTES",
             help="A larger record is a failure."),
    _setting("--record-timeout", type=_POSITIVE, metavar="SECONDS",
             help="A record that takes a stage longer is a failure."),
)
# fmt: on

dialect_option = option(
    "--dialect",
    type=click.Choice(get_args(Dialect)),
    default="plain",
    help="The shape of the articles written.",
)


def stage_options(command: Command) -> Command:
    """Add the options, and hand the command ``settings`` and ``publisher_lists``."""

    @functools.wraps(command)
    def with_settings(**values: Any) -> Any:
        fields = {name: values.pop(name) for name in Settings.__struct_fields__ if name in values}
        settings = Settings(**fields)
        if settings.since and settings.until and settings.since > f"{settings.until}-99":
            raise click.UsageError("--since is after --until")
        check_topics(settings)
        return command(settings=settings, **values)

    for add in reversed(_OPTIONS):
        with_settings = add(with_settings)
    return with_settings
