"""The options of ``newsprep stream --stories``, which become a topic and a ``Window``."""

import functools
from typing import Any

import click
from msgspec.structs import replace

from pipeline.cli.config import option
from pipeline.cli.kafka_options import Command, topic_name
from pipeline.cli.sink_options import anchored
from pipeline.stream.stories.window import DAYS, MOST_ARTICLES, Window

# fmt: off
_OPTIONS = (
    option("--stories", is_flag=True,
           help="Report each article that copies an earlier one, on a topic of its own."),
    option("--stories-topic", metavar="TOPIC", callback=topic_name,
           help="Copies are reported here.  [default: the output topic with _stories]"),
    option("--stories-days", type=click.FloatRange(0, 36_500, min_open=True), metavar="DAYS",
           default=DAYS, help="Compare with the articles that arrived in this many days."),
    option("--stories-max-articles", type=click.IntRange(1), metavar="N", default=MOST_ARTICLES,
           help="Keep no more articles than this to compare with."),
    option("--stories-database", metavar="URL",
           help="Keep them in this SQLite file or postgresql:// database.  "
                "[default: --database, else a file in your state folder]"),
)
# fmt: on
_DETAILS = ("stories_topic", "stories_days", "stories_max_articles", "stories_database")


def window_options(command: Command) -> Command:
    """Add the options, below those of Kafka and the sink. Hand the command ``window``, or None."""

    @functools.wraps(command)
    def with_window(stories: bool, **values: Any) -> Any:
        topic, days, most, database = (values.pop(name) for name in _DETAILS)
        if not stories:
            _refuse_details()
            return command(window=None, **values)
        if not days > 0:  # NaN is within any range of click's
            raise click.UsageError("--stories-days must be a number")
        kafka = values["kafka"]
        topic = topic or f"{kafka.output_topic}_stories"
        if topic in kafka.topics:
            raise click.UsageError(
                f"reports need a topic of their own, and {topic} is taken: "
                "name another --stories-topic"
            )
        values["kafka"] = replace(kafka, stories_topic=topic)
        window = Window(anchored(database or None) or values["destination"].database, days, most)
        return command(window=window, **values)

    for add in reversed(_OPTIONS):
        with_window = add(with_window)
    return with_window


def _refuse_details() -> None:
    """A file or a variable may hold them for the runs that do have --stories."""
    context = click.get_current_context()
    for name in _DETAILS:
        if context.get_parameter_source(name) == click.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --stories")
