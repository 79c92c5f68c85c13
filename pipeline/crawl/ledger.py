"""Keeps a crawl's files and its catalog in step, so that a kill neither loses nor repeats a page.

Pages are added to files. Each ``commit`` syncs them, and then stores their sizes together with the
tasks that they cover. What lies beyond those sizes is cut off at the next start, and fetched again.
"""

import logging
import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal

import msgspec
import sqlalchemy as sql

from pipeline.crawl.archive import Fetched as Fetched
from pipeline.crawl.archive import info_record, response_record
from pipeline.crawl.catalog.site import CatalogSite
from pipeline.crawl.catalog.store import read_sites, write_sites
from pipeline.crawl.catalog.tables import FILES, PAGES, ROUNDS
from pipeline.crawl.task import Task
from pipeline.database.upsert import upsert

if TYPE_CHECKING:
    from pipeline.crawl.topic import RawTopic

WARC_FOLDER, LINKS_FOLDER = "warc", "links"
# Open while its round lasts. A closed archive is processed once it has been through the graph.
FileState = Literal["open", "closed", "processed"]
_SUFFIXES = {WARC_FOLDER: ".warc.gz", LINKS_FOLDER: ".jsonl"}
# The size that the WARC standard recommends.
FILE_BYTES = 10**9

log = logging.getLogger("newsprep")


def new_file_name(kind: str) -> str:
    """Name a file of the folder ``kind``, after the time and so that no other has the name."""
    stamp = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    return f"{stamp}-{uuid.uuid4().hex[:6]}{_SUFFIXES[kind]}"


class Ledger:
    def __init__(self, engine: sql.Engine, folder: Path, topic: "RawTopic | None" = None) -> None:
        self._engine = engine
        self._folder = folder
        self._topic = topic
        # A catalog in the folder goes with it when that is moved, so it does not name the folder.
        is_inside = engine.name == "sqlite" and Path(str(engine.url.database)).parent == folder
        self._key = {"folder": "." if is_inside else str(folder)}
        self._files: dict[str, tuple[str, BinaryIO]] = {}
        self._tasks: dict[int, Task] = {}
        self._sites: dict[str, CatalogSite] = {}
        self.round_started = 0.0
        self.kept = 0

    def start_round(self) -> bool:
        """Return whether it is one that was broken off."""
        for name, size in self.files("open").items():
            if (path := self._folder / name).exists() and path.stat().st_size > size:
                os.truncate(path, size)
            if not size:
                path.unlink(missing_ok=True)
        with self._engine.begin() as connection:
            started = connection.scalar(sql.select(ROUNDS.c.started).filter_by(**self._key))
            self.round_started, self.kept = started or time.time(), 0
            upsert(connection, ROUNDS, [self._key | {"started": self.round_started}])
        return started is not None

    def end_round(self) -> None:
        self.commit()
        self.close()
        with self._engine.begin() as connection:
            open_files = FILES.update().filter_by(state="open", **self._key)
            connection.execute(open_files.values(state="closed"))
            upsert(connection, ROUNDS, [self._key | {"started": None}])

    def files(self, state: FileState) -> dict[str, int]:
        """Return the sizes of the files in a state, by their paths within the folder."""
        query = sql.select(FILES.c.name, FILES.c.size).filter_by(state=state, **self._key)
        with self._engine.connect() as connection:
            return {row.name: row.size for row in connection.execute(query.order_by(FILES.c.name))}

    def set_state(self, sizes: dict[str, int], state: FileState) -> None:
        with self._engine.begin() as connection:
            self._write_files(connection, sizes, state)

    def sites(self) -> dict[str, CatalogSite]:
        with self._engine.connect() as connection:
            return read_sites(connection)

    def tasks_of(self, site: str) -> Iterator[Task]:
        query = sql.select(PAGES).filter_by(site=site)
        with self._engine.connect() as connection:
            yield from (
                Task(**dict(zip(PAGES.c.keys(), row, strict=True)))
                for row in connection.execute(query)
            )

    def note(self, task: Task) -> None:
        self._tasks[task.key] = task

    def note_site(self, site: CatalogSite) -> None:
        self._sites[site.site] = site

    def note_links(self, url: str, links: list[str]) -> None:
        self._file(LINKS_FOLDER).write(msgspec.json.encode({"url": url, "links": links}) + b"\n")

    def keep(self, fetched: Fetched) -> None:
        self.kept += 1
        if self._topic:
            self._topic.send(fetched)
        else:
            self._file(WARC_FOLDER).write(response_record(fetched))

    def commit(self) -> None:
        for refused in self._topic.flush() if self._topic else ():
            log.warning("%s is too large for the topic, and goes to %s/.", refused.url, WARC_FOLDER)
            self._file(WARC_FOLDER).write(response_record(refused))
        for _, file in self._files.values():
            file.flush()
            os.fsync(file.fileno())
        sizes = {name: file.tell() for name, file in self._files.values()}
        with self._engine.begin() as connection:
            upsert(connection, PAGES, (task.row() for task in self._tasks.values()))
            write_sites(connection, self._sites.values())
            self._write_files(connection, sizes, "open")
        self._tasks, self._sites = {}, {}
        if max(sizes.values(), default=0) >= FILE_BYTES:
            self.close()

    def close(self) -> None:
        while self._files:
            self._files.popitem()[1][1].close()

    def _write_files(self, connection: sql.Connection, sizes: dict[str, int], state: str) -> None:
        rows = ({"name": name, "size": size, "state": state} for name, size in sizes.items())
        upsert(connection, FILES, (self._key | row for row in rows))

    def _file(self, kind: str) -> BinaryIO:
        if kind not in self._files:
            name = f"{kind}/{new_file_name(kind)}"
            self.set_state({name: 0}, "open")  # first, so that no file is unaccounted for
            (self._folder / kind).mkdir(exist_ok=True)
            self._files[kind] = name, (self._folder / name).open("xb")
            self._files[kind][1].write(info_record() if kind == WARC_FOLDER else b"")
        return self._files[kind][1]
