"""The stages without a runner: the same records as the Beam graph gives, in this process."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from side_inputs.platform.cache import once_per_process
from side_inputs.publishers.files import load_publishers
from side_inputs.publishers.listing import PublisherList
from transforms.message import Capture, Message, as_message
from transforms.record import Record
from transforms.settings import Settings
from transforms.stage import Context
from transforms.stages import stages_for

_HEAD_CHARS = 4096
_DOCUMENT = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+(?:<|%PDF-)")


class Preprocessor:
    """Loads the models once, then processes messages. Threads may share one."""

    def __init__(
        self, settings: Settings | None = None, publishers: PublisherList | None = None
    ) -> None:
        self._context = Context(settings or Settings(), publishers or load_publishers())
        self._stages = stages_for(self._context.settings)
        for stage in self._stages:
            stage.prepare()
            stage.setup()

    def process(self, messages: Sequence[Message]) -> list[Record]:
        """Return one finished record for each message, in order."""
        batch = [Record(message) for message in messages]
        for stage in self._stages:
            batch = stage.run(batch, self._context)
        return batch


shared_preprocessor = once_per_process(Preprocessor)


def preprocess(
    record: Mapping[str, Any] | str | bytes | Message, settings: Settings | None = None
) -> Record:
    """Process one raw record, or a page. The result has an ``article``, and any ``verdict``."""
    return shared_preprocessor(settings or Settings()).process([message_of(record)])[0]


def message_of(record: Mapping[str, Any] | str | bytes | Message) -> Message:
    """Wrap what a Python caller gives, which may be a bare page: no JSON starts as one does."""
    if isinstance(record, str) and record[:_HEAD_CHARS].lstrip("\ufeff \t\r\n").startswith("<"):
        return as_message({"html": record})
    if isinstance(record, bytes) and _DOCUMENT.match(record):
        return Message(record, capture=Capture("html"))
    return as_message(record)
