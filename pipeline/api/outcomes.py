"""What became of each record of a call, and what its caller should be told."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pipeline.api.records import in_python
from transforms.article import Article
from transforms.decode.advice import NO_TEXT, advice
from transforms.decode.fields import encodable
from transforms.decode.raw import parse_json
from transforms.record import BadRecordError, Discard, Record
from transforms.settings import Settings

_ROWS_TO_ADVISE_ON = 50


class Outcomes:
    """``columns`` has an entry for each record that was added."""

    def __init__(self, settings: Settings) -> None:
        self.columns: dict[str, list[str | None]] = {"outcome": [], "reason": [], "detail": []}
        self._settings = settings
        self._doubts: Counter[str] = Counter()
        self._textless = 0
        self._sample: list[dict[str, Any]] = []

    def add(self, record: Record) -> Article:
        verdict, message = record.verdict, record.message
        cells: tuple[str | None, ...] = ("article", None, None)
        if isinstance(verdict, Discard):
            cells = ("discarded", verdict.reason, verdict.detail)
        elif verdict:
            cells = ("failed", verdict.stage, verdict.cause)
        for column, cell in zip(self.columns.values(), cells, strict=True):
            column.append(cell and encodable(cell))
        if message.hint:
            self._doubts[message.hint] += 1
        is_bare = not (record.article.article_body or record.candidates or message.capture)
        if is_bare and cells[1] in (None, "empty"):
            self._textless += 1
            with contextlib.suppress(BadRecordError):
                if len(self._sample) < _ROWS_TO_ADVISE_ON:
                    row = parse_json(message.payload or b"")
                    self._sample += [row] * isinstance(row, dict)
        return record.article

    def hints(self) -> Iterator[str]:
        yield from (f"{hint} ({count:,})" for hint, count in self._doubts.items())
        if self._textless * 2 > len(self.columns["outcome"]):
            yield in_python(
                f"{NO_TEXT}: {self._textless:,}. {advice(self._sample, self._settings.fields)}"
            )
