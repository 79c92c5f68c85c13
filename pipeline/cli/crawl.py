"""``newsprep crawl``."""

import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from pipeline.batch.request import Batch
from pipeline.batch.summary import describe
from pipeline.cli.config import option
from pipeline.cli.crawl_options import crawl_options, interval
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.sink_options import sink_options, workers_option
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.crawl.catalog.seeds import read_seeds
from pipeline.crawl.faults import MEANINGS, Fault
from pipeline.crawl.plan import Crawl
from pipeline.destination import Destination
from pipeline.output.dialects import Dialect
from pipeline.runners.preparation import prepare_stages
from pipeline.sources.kafka.connection import Kafka
from side_inputs.platform.storage.paths import is_url
from transforms.runtime.poison.arming import is_armed
from transforms.settings import Settings

if TYPE_CHECKING:
    from pipeline.crawl.run import Outcome


@click.command("crawl", epilog="Example: newsprep crawl sites.csv -o crawl --every 15m")
@click.argument("sites", metavar="[SITES]...", nargs=-1)
@option("-o", "--output", metavar="DIR", default="crawl", help="The crawl's folder.")
@option("--every", metavar="TIME", callback=interval, help="Repeat at this interval, such as 15m.")
@option("--warc-only", is_flag=True, help="Only fetch. A later crawl or run makes the articles.")
@option("--only-listed", is_flag=True, help="Fetch the URLs in the rows of SITES, and no others.")
@crawl_options
@workers_option
@sink_options
@dialect_option
@stage_options
@kafka_options
def command(
    sites: tuple[str, ...],
    output: str,
    every: float | None,
    warc_only: bool,
    only_listed: bool,
    workers: int | None,
    destination: Destination,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
    kafka: Kafka,
    **fields: Any,
) -> None:
    """Fetch the articles of SITES: URLs, domains, or text or CSV files of them.

    With no SITES, crawl those in the catalog. The same command again resumes, or fetches what is
    new. With --broker, the pages go to the input topic of `newsprep stream`.
    """
    from pipeline.crawl.run import Crawler
    from pipeline.crawl.topic import RawTopic

    if is_url(output):
        raise click.UsageError("a crawl's folder must be on a disk")
    logins: dict[str, str] = {}
    seeds = () if only_listed else tuple(read_seeds(sites, logins))
    crawl = Crawl(seeds=seeds, logins=logins, folder=Path(output), settings=settings, **fields)
    makes_articles = not (kafka.broker or warc_only)
    if only_listed:
        _refuse_with_a_list(
            sites, settings, every=every, broker=kafka.broker, discover=crawl.discover
        )
    elif not (crawl.seeds or crawl.catalog or Path(crawl.catalog_url).exists()):
        raise click.UsageError("name the SITES to crawl, or a folder whose catalog has some")
    _refuse_conflicts(crawl, destination, makes_articles)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    batch = None
    if makes_articles:
        destination.check()
        batch = Batch(
            (), output, settings, publisher_lists, dialect, workers, destination,
            supervised=is_armed(),
        )  # fmt: skip
    if makes_articles or crawl.by_topic:
        prepare_stages(settings, publisher_lists)
    if only_listed:
        _crawl_listed(crawl, sites, batch, output)
    crawler = Crawler(crawl, batch, RawTopic(kafka) if kafka.broker else None)
    where = f"the topic {kafka.input_topic}" if kafka.broker else f"{output}/warc"
    while True:
        due = time.time() + (every or 0)  # by the wall clock, which goes on while a laptop sleeps
        outcome = crawler.run_round()
        click.echo(_described(outcome, where))
        if outcome.summary:
            click.echo(describe(outcome.summary, output, destination.describe()))
        if not every:
            sys.exit(EXIT_SOME_FAILED if outcome.summary and outcome.summary.failed else 0)
        try:
            while (left := due - time.time()) > 0:
                time.sleep(min(left, 1))
        except KeyboardInterrupt:
            return


def _crawl_listed(
    crawl: Crawl, lists: tuple[str, ...], batch: Batch | None, output: str
) -> NoReturn:
    from pipeline.crawl.listed.run import crawl_listed

    done = crawl_listed(crawl, lists, batch)
    click.echo(
        f"Made {done.requests:,} requests in {done.seconds:.1f} s: "
        f"{done.kept:,} new pages in {output}/warc"
    )
    if batch and done.summary:
        click.echo(describe(done.summary, output, batch.destination.describe()))
    if done.images is not None:
        click.echo(f"Saved {done.images:,} images")
    if done.due:
        click.echo(f"URLs that gave no page, and that the same command tries again: {done.due:,}")
    sys.exit(EXIT_SOME_FAILED if done.summary and done.summary.failed else 0)


def _refuse_with_a_list(lists: tuple[str, ...], settings: Settings, **options: object) -> None:
    if not lists:
        raise click.UsageError("--only-listed needs a file that lists URLs, or the URLs")
    for name in filter(options.get, options):
        raise click.UsageError(
            f"--only-listed fetches a list once, into a folder: leave out --{name}"
        )
    for name in {"html", "pdf"}.intersection(dict(settings.fields)):
        raise click.UsageError(f"--only-listed fetches the pages: leave out --field {name}")


def _refuse_conflicts(crawl: Crawl, destination: Destination, makes_articles: bool) -> None:
    if destination.flag and not makes_articles:
        raise click.UsageError(f"{destination.flag} takes articles, and this crawl makes none")
    if crawl.save_images and (destination.flag or not makes_articles):
        raise click.UsageError("--save-images needs the articles in files")


def _described(outcome: "Outcome", where: str) -> str:
    states = ", ".join(f"{count:,} {state}" for state, count in outcome.states.most_common())
    lines = [
        f"Made {outcome.requests:,} requests in {outcome.seconds:.1f} s: "
        f"{outcome.kept:,} new pages in {where}, {outcome.unchanged:,} unchanged",
        f"Sites: {states or 'none'}",
        *(
            f"  {count:,} where {MEANINGS[Fault(kind)]}"
            for kind, count in outcome.faults.most_common()
        ),
        *(f"Nothing from {seed}: {why}" for seed, why in sorted(outcome.lacks.items())),
    ]
    return "\n".join(
        lines + ([] if outcome.images is None else [f"Saved {outcome.images:,} images"])
    )
