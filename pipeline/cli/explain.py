"""``newsprep explain``."""

import functools
import itertools
import sys

import click
from msgspec.structs import replace

from pipeline.cli.config import option
from pipeline.cli.exit_codes import EXIT_SOME_FAILED
from pipeline.cli.stage_options import stage_options
from pipeline.output.explanation import explanation
from pipeline.output.terminal import printable
from pipeline.sources.inputs import messages_in
from side_inputs.platform.errors import CannotRunError
from side_inputs.publishers.files import load_publishers
from transforms.chain import Preprocessor
from transforms.decode.stage import decode
from transforms.message import Message
from transforms.record import BadRecordError
from transforms.settings import Settings


@click.command("explain", epilog="Example: newsprep explain examples/lighthouse.html")
@click.argument("path", metavar="INPUT")
@option(
    "--record",
    metavar="WHICH",
    help="The identifier or URL of one of the input's records, or its number.  [default: 1]",
)
@stage_options
def command(
    path: str, record: str | None, settings: Settings, publisher_lists: tuple[str, ...]
) -> None:
    """Show each field's candidates for one page or record, and why the winner won."""
    message = _select(path, record or "1", settings)
    preprocessor = Preprocessor(replace(settings, explain=True), load_publishers(publisher_lists))
    [done] = preprocessor.process([message])
    click.echo(explanation(done))
    if message.hint:
        click.echo(printable(message.hint, 400), err=True)
    if done.outcome == "failed":
        sys.exit(EXIT_SOME_FAILED)


def _select(path: str, which: str, settings: Settings) -> Message:
    read = functools.partial(messages_in, [path], settings.max_record_bytes, settings.fields)
    found = None
    if which.isdecimal() and 0 < int(which) < sys.maxsize:
        found = next(itertools.islice(read(), int(which) - 1, None), None)
    named = (one for one in read() if which in _names(one, settings))
    if not (found := found or next(named, None)):
        raise CannotRunError(f"{path} has no record {which}")
    return found


def _names(message: Message, settings: Settings) -> tuple[str | None, ...]:
    try:
        article = decode(message, settings.max_record_bytes, settings.fields).article
    except BadRecordError:
        return ()
    return article.identifier, article.url
