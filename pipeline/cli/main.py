"""The ``newsprep`` command."""

import importlib
import io
import logging
import sys
from typing import Any

import click

from pipeline.cli.config import CONFIG_OPTION
from pipeline.cli.exit_codes import EXIT_CANNOT_RUN
from pipeline.runners.logs import keep_logs_quiet, redacted
from pipeline.runners.tuning import tune_process
from side_inputs.platform.errors import CannotRunError

# Each is the ``command`` of its module here, imported only when it is needed.
COMMANDS = (
    "run",
    "stream",
    "serve",
    "crawl",
    "sites",
    "report",
    "stories",
    "keywords",
    "graph",
    "explain",
    "train-dates",
    "setup",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"pipeline.cli.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        if CONFIG_OPTION not in command.params:
            command.params.append(CONFIG_OPTION)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # most of them quote the value that they refuse
            raise click.UsageError(redacted(error.format_message()), error.ctx) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="newsprep")
def newsprep() -> None:
    """Turn crawled news into clean article records.

    Every option can also be an environment variable (--max-record-bytes is
    NEWSPREP_MAX_RECORD_BYTES) or stand in newsprep.toml.
    """


def main() -> None:
    keep_logs_quiet()
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a headline may not fit the terminal's encoding
    try:
        newsprep(prog_name="newsprep")
    except CannotRunError as error:
        logging.getLogger("newsprep").debug("The cause:", exc_info=True)
        click.echo(f"newsprep: {redacted(' '.join(str(error).split()))}", err=True)
        sys.exit(EXIT_CANNOT_RUN)
