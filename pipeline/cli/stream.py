"""``newsprep stream``."""

import logging
import os
import sys

import click

from pipeline.cli.config import option
from pipeline.cli.kafka_options import address, kafka_options
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.flink.options import Flink
from pipeline.output.dialects import Dialect
from pipeline.stream.connection import Kafka
from pipeline.stream.run import run_stream
from transforms.settings import Settings

EXIT_SOME_FAILED = 3
_DEFAULTS = Flink()
_FLINK_REST_PORT = "8081"

log = logging.getLogger("newsprep")


def _master(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    return address(text, _FLINK_REST_PORT, "Flink") if text else None


@click.command("stream", epilog="Example: newsprep stream --broker kafka:9092 --dialect fandango")
@click.argument("more_inputs", metavar="[FILE]...", nargs=-1)
@kafka_options
@option(
    "--flink-master",
    metavar="HOST:PORT",
    callback=_master,
    help="The REST address of a Flink 1.20 cluster.  [default: embedded Flink]",
)
@option(
    "--worker-command",
    metavar="PATH",
    default=_DEFAULTS.worker_command,
    help="What starts a Python worker on the cluster's task managers.",
)
@option(
    "--parallelism",
    type=click.IntRange(1),
    metavar="N",
    help="Slots, each with its own Python worker.  "
    "[default: the input topic's partitions, up to the cores]",
)
@option(
    "--checkpoint-interval",
    type=click.FloatRange(0.1, 86_400),
    metavar="SECONDS",
    default=_DEFAULTS.checkpoint_seconds,
    help="Offsets are committed after each checkpoint.",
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
    flink_master: str | None,
    worker_command: str,
    parallelism: int | None,
    checkpoint_interval: float,
    feed: tuple[str, ...],
    keep: bool,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
) -> None:
    """Process records from one Kafka topic into another, on Flink, until Ctrl-C.

    With no broker named, start a local one, feed it the FILEs, show each result, and stop.
    """
    flink = Flink(
        master=flink_master,
        parallelism=parallelism,
        checkpoint_seconds=checkpoint_interval,
        worker_command=worker_command,
    )
    inputs = (*feed, *more_inputs)
    if kafka.broker:
        if inputs:
            raise click.UsageError(f"files are fed to a local broker only, not to {kafka.broker}")
        started = f"Running from {kafka.input_topic} to {kafka.output_topic}. Ctrl-C stops the job."
        run_stream(
            settings, publisher_lists, kafka, dialect, flink=flink,
            on_running=lambda: log.info("%s", started),
        )  # fmt: skip
        return

    from pipeline.stream.demo import run_demo

    inputs = _local_inputs(inputs, kafka, flink, keep)
    counts = run_demo(
        settings, publisher_lists, kafka, dialect,
        flink=flink, inputs=inputs, keep=keep, show=click.echo,
    )  # fmt: skip
    if counts["failed"]:
        sys.exit(EXIT_SOME_FAILED)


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
