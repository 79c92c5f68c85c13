"""The options that become a ``Kafka``, shared by every command that reaches a broker."""

import functools
import os
import re
from collections.abc import Callable
from typing import Any

import click

from pipeline.cli.config import option
from pipeline.sources.kafka.connection import Kafka
from pipeline.sources.kafka.properties import parse_properties
from side_inputs.platform.text_files import read_text

Command = Callable[..., Any]

_DEFAULTS = Kafka()
_DEFAULT_PORT = "9092"
_ADDRESS = re.compile(r"(?:\w+://)?(\[[0-9a-fA-F:.]+\]|[\w.-]+)(?::(\d{1,5}))?")
_TOPIC = re.compile(r"[A-Za-z0-9._-]{1,249}")
# "Committed only after a checkpoint" and "bytes in, bytes out" rest on these.
_FIXED = (
    "enable.auto.commit",
    "key.deserializer",
    "key.serializer",
    "transactional.id",
    "value.deserializer",
    "value.serializer",
)


def address(text: str, default_port: str, what: str = "the broker") -> str:
    """Return HOST:PORT, or raise UsageError."""
    found = _ADDRESS.fullmatch(text.strip().rstrip("/"))
    port = (found[2] or default_port) if found else ""
    if not found or not port.isdecimal() or not 0 < int(port) < 2**16:
        # The text is not quoted, since it may be a URL with a password in it.
        raise click.UsageError(f"the address of {what} must be HOST:PORT")
    return f"{found[1]}:{port}"


def topic_name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not _TOPIC.fullmatch(name):
        raise click.BadParameter(f"{name!r} is not a topic's name: letters, digits, . _ and -")
    return name


def _pairs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.partition("=") for value in values if value.strip()]
    if not all(name.strip() and equals for name, equals, _ in pairs):
        raise click.BadParameter("each must be NAME=VALUE")
    return {name.strip(): value.strip() for name, _, value in pairs}


# fmt: off
_OPTIONS = (
    option("--broker", metavar="HOST:PORT",
           help="The Kafka broker, or several parted by commas.  "
                "[default: KAFKA_SERVER and KAFKA_PORT]"),
    option("--input-topic", metavar="TOPIC", default=_DEFAULTS.input_topic, callback=topic_name,
           also_env=("KAFKA_TOPIC_CONSUMER",), help="Crawled records are read from here."),
    option("--output-topic", metavar="TOPIC", default=_DEFAULTS.output_topic, callback=topic_name,
           also_env=("KAFKA_TOPIC_PRODUCER",), help="Articles are written here."),
    option("--discarded-topic", metavar="TOPIC", callback=topic_name,
           help="Discards are written here.  [default: the output topic with _discarded]"),
    option("--failed-topic", metavar="TOPIC", callback=topic_name,
           help="Failures are written here.  [default: the output topic with _failed]"),
    option("--group", metavar="NAME",
           help=f"The consumer group, which remembers the place.  [default: {_DEFAULTS.group}]"),
    option("--kafka-property", metavar="NAME=VALUE", multiple=True, callback=_pairs,
           help="A property of Kafka's Java client, such as security.protocol=SASL_SSL."),
    option("--kafka-properties", metavar="FILE",
           help="A .properties file of them. Keep passwords here, not on the command line."),
)
# fmt: on


def _kafka(values: dict[str, Any]) -> Kafka:
    """Take this module's options out of ``values``."""
    file = values.pop("kafka_properties")
    properties = parse_properties(read_text(file)) if file else {}
    properties |= values.pop("kafka_property")
    for name, value in properties.items():
        if name in _FIXED and (name, value.lower()) != ("enable.auto.commit", "false"):
            raise click.UsageError(f"the Kafka property {name} cannot be set")
    servers, group = properties.pop("bootstrap.servers", None), properties.pop("group.id", None)
    named = values.pop("broker") or servers or os.environ.get("KAFKA_SERVER")
    # Kubernetes sets it to tcp://ADDRESS:PORT wherever a service is named kafka.
    port = os.environ.get("KAFKA_PORT", "").rpartition(":")[2] or _DEFAULT_PORT
    output = values.pop("output_topic")
    kafka = Kafka(
        broker=",".join(address(one, port) for one in named.split(",")) if named else None,
        input_topic=values.pop("input_topic"),
        output_topic=output,
        discarded_topic=values.pop("discarded_topic") or f"{output}_discarded",
        failed_topic=values.pop("failed_topic") or f"{output}_failed",
        group=values.pop("group") or group or _DEFAULTS.group,
        properties=properties,
    )
    if kafka.input_topic in kafka.topics[1:]:
        raise click.UsageError(
            f"the job would read what it writes: {kafka.input_topic} is the input topic, so name "
            "another --output-topic, --discarded-topic or --failed-topic"
        )
    return kafka


def kafka_options(command: Command) -> Command:
    """Add the options, and hand the command ``kafka``, whose broker is None if none is named."""

    @functools.wraps(command)
    def with_kafka(**values: Any) -> Any:
        kafka = _kafka(values)
        return command(kafka=kafka, **values)

    for add in reversed(_OPTIONS):
        with_kafka = add(with_kafka)
    return with_kafka
