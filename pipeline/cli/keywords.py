"""``newsprep keywords``."""

import shlex
import signal
import uuid
from collections.abc import Sequence
from typing import get_args

import click

from pipeline.analysis.keywords.compute import Request, frozen_periods_met
from pipeline.analysis.keywords.counts import Period
from pipeline.analysis.keywords.table import keyword_table
from pipeline.analysis.keywords.top import Selection, top_phrases
from pipeline.cli.config import option
from pipeline.cli.flink_options import cluster_options
from pipeline.cli.sink_options import anchored, workers_option
from pipeline.cli.stage_options import checked_day
from pipeline.corpus import is_database, parts_of
from pipeline.database.address import database_url, shown
from pipeline.output.terminal import printable
from pipeline.runners.flink.options import Flink
from pipeline.runners.machine import workers_for
from side_inputs.publishers.sites import site_name

# A term's share of the mentions, times its IDF. A site's month keeps some hundreds of terms.
_THRESHOLD = 0.0005
# Tagging takes about a second for this much of stored articles.
_BYTES_A_SECOND = 300_000
_PERIODS_NAMED = 5


@click.command("keywords", epilog="Example: newsprep keywords out --domain lemonde.fr --since 2024")
@click.argument("folders", metavar="[DIR|DATABASE]...", nargs=-1)
@option(
    "--database",
    metavar="URL",
    default="keywords.sqlite",
    help="An SQLite file or a postgresql:// database.",
)
@option(
    "--threshold",
    type=click.FloatRange(0),
    metavar="TFIDF",
    default=_THRESHOLD,
    help="Store the terms that are above this.",
)
@option("--by", type=click.Choice(get_args(Period)), default="month", help="The period of a row.")
@option(
    "--recompute",
    is_flag=True,
    help="Replace rows of schema version 1, in the periods that DIR has articles for.",
)
@option("--domain", metavar="SITE", help="Print this site's phrases alone.")
@option("--since", metavar="DATE", callback=checked_day, help="Print those from this period on.")
@option("--until", metavar="DATE", callback=checked_day, help="Print those up to this period.")
@option("--top", type=click.IntRange(0), metavar="N", default=20, help="How many to print.")
@workers_option
@cluster_options
def command(
    folders: tuple[str, ...],
    database: str,
    threshold: float,
    by: Period,
    recompute: bool,
    domain: str | None,
    since: str | None,
    until: str | None,
    top: int,
    workers: int | None,
    flink: Flink | None,
) -> None:
    """Store what each site writes about, from the articles of runs, and print the top phrases.

    Each article counts once, and a later run adds. With no DIR, print from what is stored.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    database = anchored(database) or database
    site = domain and site_name(domain if "://" in domain else f"//{domain}")
    if domain and not site:
        raise click.BadParameter(f"{domain!r} is not a host name", param_hint="--domain")
    if recompute and not folders:
        raise click.UsageError("--recompute needs the folders of the articles: name each DIR")
    parts = parts_of(folders, database)
    with keyword_table(database, create=bool(folders)) as engine:
        if folders:
            from pipeline.analysis.keywords.job import store_keywords

            workers = workers or workers_for(sum(part.size for part in parts) / _BYTES_A_SECOND)
            request = Request(database, threshold, by, recompute, uuid.uuid4().hex)
            done = store_keywords(parts, request, workers, flink)
            click.echo(
                f"Stored {done['rows']:,} rows for {done['domains']:,} domains, "
                f"from {done['articles']:,} articles"
            )
            if met := frozen_periods_met(engine, request.run):
                click.echo(_how_to_recompute(met, folders, request), err=True)
        phrases = top_phrases(engine, Selection(site or None, since, until), top)
    if top:
        click.echo(" TF-IDF  Mentions  Phrase" if phrases else "No stored phrase matches.")
    for one in phrases:
        click.echo(f"{one.tfidf:7.4f}  {one.mentions:8,}  {printable(one.phrase)}  ({one.pos})")


def _how_to_recompute(met: list[tuple[str, str]], folders: Sequence[str], request: Request) -> str:
    names = [f"{domain or 'no domain'} {period or 'undated'}" for domain, period in met]
    more = f" and {len(names) - _PERIODS_NAMED:,} more" if names[_PERIODS_NAMED:] else ""
    # The URL is shown without its user and password.
    options = ["--database", shown(database_url(request.database)), "--by", request.by]
    options += ["--threshold", str(request.threshold)]
    named = [shown(database_url(one)) if is_database(one) else one for one in folders]
    return (
        f"Not added to, since an earlier newsprep stored their rows without the articles: "
        f"{printable(', '.join(names[:_PERIODS_NAMED]), 1000)}{more}.\n"
        "To recompute them, add the folders that those rows came from to this command:\n"
        f"  {shlex.join(['newsprep', 'keywords', '--recompute', *options, *named])}"
    )
