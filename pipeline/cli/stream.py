"""``newsprep stream``."""

import logging
import os
import sys

import click

from pipeline.cli.config import option
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.flink_options import flink_options
from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.flink.options import Flink
from pipeline.output.dialects import Dialect
from pipeline.stream.connection import Kafka
from pipeline.stream.run import run_stream
from transforms.settings import Settings

log = logging.getLogger("newsprep")


@click.command("stream", epilog="Example: newsprep stream --broker kafka:9092 --dialect fandango")
@click.argument("more_inputs", metavar="[FILE]...", nargs=-1)
@kafka_options
@flink_options
@option(
    "--index",
    metavar="URL",
    help="Write articles to this Elasticsearch or OpenSearch index, in place of the output topic.",
)
@option(
    "--feed",
    metavar="FILE",
    multiple=True,
    help="With no broker named: feed the local one these files, folders or globs.",
)
@option("--keep", is_flag=True, help="With no broker named: leave it all running until Ctrl-C.")
@dialect_option
@stage_options
def command(
    more_inputs: tuple[str, ...],
    kafka: Kafka,
    flink: Flink,
    index: str | None,
    feed: tuple[str, ...],
    keep: bool,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
) -> None:
    """Process records from one Kafka topic into another, on Flink, until Ctrl-C.

    With no broker named, start a local one, feed it the FILEs, show each result, and stop.
    """
    inputs = (*feed, *more_inputs)
    if kafka.broker:
        if inputs:
            raise click.UsageError(f"files are fed to a local broker only, not to {kafka.broker}")
        sink = _index_sink(index, dialect) if index else None
        destination = "the search index" if index else kafka.output_topic
        started = f"Running from {kafka.input_topic} to {destination}. Ctrl-C stops the job."
        run_stream(
            settings, publisher_lists, kafka, dialect, flink=flink, articles_sink=sink,
            on_running=lambda: log.info("%s", started),
        )  # fmt: skip
        return
    if index:
        raise click.UsageError("--index needs a broker to read from: give --broker")

    from pipeline.stream.demo import run_demo

    inputs = _local_inputs(inputs, kafka, flink, keep)
    counts = run_demo(
        settings, publisher_lists, kafka, dialect,
        flink=flink, inputs=inputs, keep=keep, show=click.echo,
    )  # fmt: skip
    if counts["failed"]:
        sys.exit(EXIT_SOME_FAILED)


def _index_sink(url: str, dialect: Dialect) -> object:
    from pipeline.index.sink import WriteToIndex, check_index  # imports Beam, which is slow

    check_index(url)
    return WriteToIndex(url, dialect)


def _local_inputs(
    given: tuple[str, ...], kafka: Kafka, flink: Flink, keep: bool
) -> tuple[str, ...]:
    """Return what to feed a local broker, unless the options show that a real one was meant."""
    if kafka.properties.get("security.protocol", "PLAINTEXT").upper() != "PLAINTEXT":
        raise click.UsageError("security.protocol is set, but no broker is named: give --broker")
    if flink.master and not flink.master.startswith(("localhost:", "127.", "[::1]:")):
        raise click.UsageError("a cluster elsewhere cannot reach a local broker: give --broker")
    examples = os.environ.get("NEWSPREP_EXAMPLES")
    if not (given or examples or keep):
        raise click.UsageError("give --broker HOST:PORT, or --feed FILE to try a local broker")
    return given or ((examples,) if examples else ())
