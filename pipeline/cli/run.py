"""``newsprep run``."""

import os
import signal
import sys
from pathlib import Path

import click

from pipeline.batch.folder import first_free_folder
from pipeline.batch.run import Batch, run_batch
from pipeline.batch.summary import describe
from pipeline.cli.config import option
from pipeline.cli.stage_options import dialect_option, stage_options
from pipeline.output.dialects import Dialect
from transforms.settings import Settings

EXIT_SOME_FAILED = 3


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
@dialect_option
@stage_options
def command(
    inputs: tuple[str, ...],
    output: Path | None,
    workers: int,
    dialect: Dialect,
    settings: Settings,
    publisher_lists: tuple[str, ...],
) -> None:
    """Process files, folders, globs or standard input (-) into a folder.

    Inputs are JSON records, HTML pages, PDFs and WARC archives, plain or compressed, or the
    failed*.jsonl of an earlier run.
    """
    examples = os.environ.get("NEWSPREP_EXAMPLES")
    if not (inputs := inputs or ((examples,) if examples else ())):
        raise click.UsageError("name at least one INPUT")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = output or first_free_folder()
    done = run_batch(Batch(inputs, folder, settings, publisher_lists, dialect, workers))
    click.echo(describe(done, folder))
    if done.failed:
        sys.exit(EXIT_SOME_FAILED)
