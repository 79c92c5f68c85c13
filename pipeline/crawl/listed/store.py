"""The pages that have been fetched, in WARC files, and an index of what each URL gave.

The index is committed after its pages are synced. What lies beyond it in a file is cut off at the
next start, and fetched again.
"""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import sqlalchemy as sql

from pipeline.crawl.archive import Fetched, info_record, response_record
from pipeline.crawl.claim import LISTED_INDEX
from pipeline.crawl.ledger import FILE_BYTES, WARC_FOLDER, new_file_name
from pipeline.database.engine import database_errors, open_database
from pipeline.database.schema import ensure_schema
from pipeline.database.upsert import upsert
from pipeline.sources.warc import warc_messages
from transforms.message import Message

_OWN_FILES = "????????T??????Z-??????.warc.gz"
_METADATA = sql.MetaData()
_ANSWERS = sql.Table(
    "answers",
    _METADATA,
    sql.Column("url", sql.Text, primary_key=True),
    sql.Column("fault", sql.Text),
    sql.Column("failed_rounds", sql.Integer, nullable=False),
    sql.Column("file", sql.Text),
    sql.Column("start", sql.BigInteger, nullable=False),
    sql.Column("end", sql.BigInteger, nullable=False),
)
_LISTS = sql.Table("lists", _METADATA, sql.Column("path", sql.Text, primary_key=True))


class Answer(NamedTuple):
    """A fault, or the bytes of a WARC file that hold the page."""

    url: str
    fault: str | None = None
    failed_rounds: int = 0
    file: str | None = None
    start: int = 0
    end: int = 0


class PageStore:
    """``answers`` has what every URL gave that was ever asked for."""

    def __init__(self, folder: Path) -> None:
        self._archives = folder / WARC_FOLDER
        self._engine = open_database(str(folder / LISTED_INDEX))
        ensure_schema(self._engine, "listed", _METADATA)
        self._new: list[Answer] = []
        self._file: BinaryIO | None = None
        self.answers = self._whole(Answer(*row) for row in self._select(_ANSWERS))

    def lists(self) -> list[str]:
        """Return the files whose rows the folder's articles were made of."""
        return [row.path for row in self._select(_LISTS)]

    def note_lists(self, paths: Iterable[str]) -> None:
        with database_errors(self._engine), self._engine.begin() as connection:
            connection.execute(_LISTS.delete())
            upsert(connection, _LISTS, [{"path": path} for path in paths])

    def keep(self, url: str, fetched: Fetched) -> None:
        if self._file is None:
            self._archives.mkdir(exist_ok=True)
            self._file = (self._archives / new_file_name(WARC_FOLDER)).open("xb")
            self._file.write(info_record())
        start = self._file.tell()
        self._file.write(response_record(fetched))
        self._note(Answer(url, None, 0, Path(self._file.name).name, start, self._file.tell()))

    def note_fault(self, url: str, fault: str) -> None:
        self._note(Answer(url, fault, self.answers.get(url, Answer(url)).failed_rounds + 1))

    def commit(self) -> None:
        if self._file:
            self._file.flush()
            os.fsync(self._file.fileno())
            if self._file.tell() >= FILE_BYTES:
                self._file.close()
                self._file = None
        with database_errors(self._engine), self._engine.begin() as connection:
            upsert(connection, _ANSWERS, [one._asdict() for one in self._new])
        self._new = []

    def page(self, answer: Answer, limit: int) -> Message | None:
        with (self._archives / str(answer.file)).open("rb") as file:
            file.seek(answer.start)
            record = io.BytesIO(file.read(answer.end - answer.start))
        found = next(warc_messages(file.name, record, limit), None)
        return found if isinstance(found, Message) else None

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._engine.dispose()

    def _note(self, answer: Answer) -> None:
        self.answers[answer.url] = answer
        self._new.append(answer)

    def _select(self, table: sql.Table) -> list[sql.Row[Any]]:
        with database_errors(self._engine), self._engine.connect() as connection:
            return list(connection.execute(sql.select(table)))

    def _whole(self, answers: Iterable[Answer]) -> dict[str, Answer]:
        """Forget the pages whose files are gone, and cut off what a kill left unfinished."""
        sizes = {path.name: path.stat().st_size for path in self._archives.glob(_OWN_FILES)}
        whole = {one.url: one for one in answers if one.end <= sizes.get(one.file or "", 0)}
        ends = dict.fromkeys(sizes, 0)
        for one in whole.values():
            if one.file:
                ends[one.file] = max(one.end, ends[one.file])
        for name, end in ends.items():
            if not end:
                (self._archives / name).unlink()
            elif sizes[name] > end:
                os.truncate(self._archives / name, end)
        return whole
