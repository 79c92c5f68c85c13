"""``newsprep run``."""

import functools
import os
import signal
import sys

import click

from pipeline.batch.folder import first_free_folder
from pipeline.batch.run import Batch, run_batch
from pipeline.batch.summary import describe
from pipeline.cli.config import option
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.flink_options import cluster_options
from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.sink_options import sink_options, workers_option
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.destination import Destination
from pipeline.output.dialects import Dialect
from pipeline.runners.flink.options import Flink
from pipeline.sources.kafka.connection import Kafka, fetch_message
from transforms.runtime.poison.arming import is_armed
from transforms.settings import Settings


@click.command("run", epilog="Example: newsprep run crawl/*.jsonl.gz pages/ -o out")
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@option(
    "-o",
    "--output",
    metavar="DIR",
    help="A folder that holds no other run.  [default: out, else out-2, ...]",
)
@option("--overwrite", is_flag=True, help="Discard any run that the folder holds, and start anew.")
@workers_option
@sink_options
@dialect_option
@stage_options
@cluster_options
@kafka_options
def command(
    inputs: tuple[str, ...],
    output: str | None,
    overwrite: bool,
    workers: int | None,
    destination: Destination,
    flink: Flink | None,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
    kafka: Kafka,
) -> None:
    """Process files, folders, globs or standard input (-) into a folder.

    Inputs are JSON records, tables (CSV, Parquet, Excel), pages (HTML, MHTML), PDFs, web archives
    (WARC, WACZ, ARC, WET), a zip or tar of any of these, or the failed*.jsonl of an earlier run.
    The Kafka options serve only to replay a stream's failures that were stored without their
    payload. After a stop, the same command resumes.
    """
    if not (inputs := inputs or tuple(os.environ.get("NEWSPREP_EXAMPLES", "").splitlines())):
        raise click.UsageError("name at least one INPUT")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = output or first_free_folder()
    fetch = functools.partial(fetch_message, kafka) if kafka.broker else None
    batch = Batch(
        inputs, folder, settings, publisher_lists, dialect, workers, destination, fetch, flink,
        supervised=is_armed(), overwrite=overwrite,
    )  # fmt: skip
    done = run_batch(batch)
    click.echo(describe(done, folder, destination.describe()))
    if done.failed:
        sys.exit(EXIT_SOME_FAILED)
