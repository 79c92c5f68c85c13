"""Tells a run in which most records had no text what its fields were, from a look at its inputs."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pipeline.sources.inputs import messages_in
from transforms.decode.advice import NO_TEXT, advice
from transforms.decode.envelopes import unwrap
from transforms.decode.raw import parse_json
from transforms.record import BadRecordError
from transforms.settings import Settings

_FILES, _RECORDS_A_FILE = 5, 50


def with_advice(
    hints: Mapping[str, int], read: int, inputs: Sequence[str], settings: Settings
) -> dict[str, int]:
    """Return the hints to show. A few records with no text are usual, and need none."""
    shown = {hint: count for hint, count in hints.items() if hint != NO_TEXT}
    if (count := hints.get(NO_TEXT, 0)) * 2 > read:
        shown[f"{NO_TEXT}. {advice(_sample(inputs, settings), settings.fields)}"] = count
    return shown


def _sample(inputs: Sequence[str], settings: Settings) -> Iterator[dict[str, Any]]:
    for path in inputs[:_FILES]:
        messages = messages_in([path], settings.max_record_bytes, settings.fields)
        for message in itertools.islice(messages, _RECORDS_A_FILE):
            if message.payload and not message.capture:
                with contextlib.suppress(BadRecordError):  # the run has made a failure of it
                    if isinstance(
                        row := unwrap(parse_json(message.payload), settings.fields), dict
                    ):
                        yield row
