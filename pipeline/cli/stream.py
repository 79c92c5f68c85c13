"""``newsprep stream``."""

import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterator

import click
from msgspec.structs import replace

from pipeline.cli.config import option
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.flink_options import flink_options
from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.sink_options import stream_sink_options
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.cli.window_options import window_options
from pipeline.destination import Destination
from pipeline.output.dialects import Dialect
from pipeline.runners.flink.cluster import LocalCluster
from pipeline.runners.flink.options import Flink
from pipeline.runners.flink.rest import FlinkRest
from pipeline.runners.flink.savepoints import stop_job
from pipeline.runners.logs import redacted
from pipeline.sources.kafka.connection import Kafka
from pipeline.stream.run import run_stream, streaming, until_stopped
from pipeline.stream.stories.window import Window
from transforms.settings import Settings

log = logging.getLogger("newsprep")


@click.command("stream", epilog="Example: newsprep stream --broker kafka:9092 --dialect fandango")
@click.argument("more_inputs", metavar="[FILE]...", nargs=-1)
@kafka_options
@flink_options
@option(
    "--cluster",
    type=click.IntRange(1),
    metavar="N",
    help="Start a standalone cluster with N task managers here, and run on that.",
)
@option("--detach", is_flag=True, help="Print the job's id once it runs, and leave it running.")
@option("--stop", metavar="JOB", help="Stop a detached job, and print its savepoint.")
@stream_sink_options
@window_options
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
    cluster: int | None,
    detach: bool,
    stop: str | None,
    destination: Destination,
    window: Window | None,
    feed: tuple[str, ...],
    keep: bool,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
) -> None:
    """Process records from one Kafka topic into another, on Flink, until Ctrl-C.

    With no broker named, start a local one, feed it the FILEs, show each result, and stop.
    """
    if cluster and flink.master:
        raise click.UsageError("--cluster starts a cluster and --flink-master names one: give one")
    if (detach or stop) and not flink.master:
        raise click.UsageError("only a job on a cluster outlives this command: give --flink-master")
    if stop:
        click.echo(redacted(stop_job(FlinkRest(str(flink.master)), stop, flink.savepoint_folder)))
        return
    inputs = (*feed, *more_inputs)
    if not kafka.broker:
        if flag := "--detach" if detach else destination.flag:
            raise click.UsageError(f"{flag} needs a broker to read from: give --broker")
        inputs = _local_inputs(inputs, kafka, flink, keep)

        from pipeline.stream.demo import run_demo

        with until_stopped(), _on_cluster(flink, cluster) as (flink, checks):
            counts = run_demo(
                settings, publisher_lists, kafka, dialect,
                flink=flink, inputs=inputs, keep=keep, show=click.echo, window=window,
                checks=checks,
            )  # fmt: skip
            sys.exit(EXIT_SOME_FAILED if counts["failed"] else 0)
        return
    if inputs:
        raise click.UsageError(f"files are fed to a local broker only, not to {kafka.broker}")
    if window and not window.database and _is_elsewhere(flink):
        raise click.UsageError(
            "on a cluster, --stories needs a database that all task managers reach: "
            "give --stories-database postgresql://..."
        )
    destination.check(dialect)
    sink = destination.articles_sink(dialect)
    where = (destination.describe() or kafka.output_topic).removeprefix("in ")
    route = f"Running from {kafka.input_topic} to {where}."
    if detach:
        with (
            until_stopped(),
            streaming(settings, publisher_lists, kafka, dialect, flink, sink, window) as job,
        ):
            job.detach()
            log.info("%s --stop %s stops the job.", route, job.id)
            click.echo(job.id)
        return
    with until_stopped(), _on_cluster(flink, cluster) as (chosen, checks):
        savepoint = run_stream(
            settings, publisher_lists, kafka, dialect, flink=chosen, articles_sink=sink,
            window=window, checks=checks,
            on_running=lambda: log.info("%s Ctrl-C stops the job.", route),
        )  # fmt: skip
        if savepoint and (flink.master or flink.savepoint_folder):  # else it goes with its Flink
            click.echo(redacted(savepoint))
    destination.finish(dialect)


@contextlib.contextmanager
def _on_cluster(flink: Flink, size: int | None) -> Iterator[tuple[Flink, list[Callable[[], None]]]]:
    """Start a local cluster if one is asked for. Yield how to run, and what to keep checking."""
    if not size:
        yield flink, []
        return
    with LocalCluster(size) as local:
        log.info("A local cluster runs at %s. Metrics: %s", local.address, " ".join(local.metrics))
        there = replace(flink, master=local.address, worker_command=local.flink.worker_command)
        yield there, [local.check]


def _is_elsewhere(flink: Flink) -> bool:
    return bool(flink.master and not flink.master.startswith(("localhost:", "127.", "[::1]:")))


def _local_inputs(
    given: tuple[str, ...], kafka: Kafka, flink: Flink, keep: bool
) -> tuple[str, ...]:
    """Return what to feed a local broker, unless the options show that a real one was meant."""
    if kafka.properties.get("security.protocol", "PLAINTEXT").upper() != "PLAINTEXT":
        raise click.UsageError("security.protocol is set, but no broker is named: give --broker")
    if _is_elsewhere(flink):
        raise click.UsageError("a cluster elsewhere cannot reach a local broker: give --broker")
    examples = tuple(os.environ.get("NEWSPREP_EXAMPLES", "").splitlines())
    if not (given or examples or keep):
        raise click.UsageError("give --broker HOST:PORT, or --feed FILE to try a local broker")
    return given or examples
