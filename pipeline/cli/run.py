"""``newsprep run``."""

import functools
import os
import signal
import sys
from pathlib import Path

import click

from pipeline.batch.folder import first_free_folder
from pipeline.batch.run import Batch, run_batch
from pipeline.batch.summary import describe
from pipeline.cli.config import option
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.index.sink import WriteToIndex, check_index
from pipeline.output.dialects import Dialect
from pipeline.stream.connection import Kafka, fetch_message
from transforms.settings import Settings


@click.command("run", epilog="Example: newsprep run crawl/*.jsonl.gz pages/ -o out")
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="A folder that holds no other run.  [default: out, else out-2, ...]",
)
@option("--workers", type=click.IntRange(1), metavar="N", default=1, help="Processes to use.")
@option(
    "--index",
    metavar="URL",
    help="Write articles to this Elasticsearch or OpenSearch index, in place of files.",
)
@dialect_option
@stage_options
@kafka_options
def command(
    inputs: tuple[str, ...],
    output: Path | None,
    workers: int,
    index: str | None,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
    kafka: Kafka,
) -> None:
    """Process files, folders, globs or standard input (-) into a folder.

    Inputs are JSON records, HTML pages, PDFs and WARC archives, plain or compressed, or the
    failed*.jsonl of an earlier run. The Kafka options serve only to replay a stream's failures
    that were stored without their payload.
    """
    examples = os.environ.get("NEWSPREP_EXAMPLES")
    if not (inputs := inputs or ((examples,) if examples else ())):
        raise click.UsageError("name at least one INPUT")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = output or first_free_folder()
    if index:
        check_index(index)
    sink = WriteToIndex(index, dialect) if index else None
    fetch = functools.partial(fetch_message, kafka) if kafka.broker else None
    batch = Batch(inputs, folder, settings, publisher_lists, dialect, workers, sink, fetch)
    done = run_batch(batch)
    click.echo(describe(done, folder, "in the search index" if index else None))
    if done.failed:
        sys.exit(EXIT_SOME_FAILED)
