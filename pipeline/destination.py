"""Where a job's articles go."""

import math
from dataclasses import dataclass, field
from typing import Any

from pipeline.output.dialects import Dialect
from pipeline.output.formats import Format
from pipeline.output.rolling.folder import RollingFolder

# A stream's file is finished this long after its first article: under 300 files a day a worker.
ROLL_SECONDS = 300.0


@dataclass(frozen=True)
class Destination:
    """A database, a search index or a stream's ``folder``. With none, the job's own output.

    That is a batch's files, which have ``format``, or a stream's topic.
    """

    format: Format = "jsonl"
    database: str | None = field(default=None, repr=False)
    index: str | None = field(default=None, repr=False)
    folder: str | None = None
    roll_seconds: float = ROLL_SECONDS

    @property
    def flag(self) -> str | None:
        """The option that names it, unless it is the job's own output."""
        flags = {"--database": self.database, "--index": self.index, "--output": self.folder}
        return next((flag for flag, value in flags.items() if value), None)

    @property
    def database_name(self) -> str | None:
        """The database, without its user and password."""
        if not self.database:
            return None
        from pipeline.database.address import database_url, shown

        return shown(database_url(self.database))

    def check(self, dialect: Dialect = "plain") -> None:
        """Raise CannotRunError within seconds unless articles can be written there.

        A database gets its table, and a stream's folder is made.
        """
        if self.database:
            from pipeline.database.store import check_database

            check_database(self.database)
        elif self.index:
            from pipeline.index.sink import check_index

            check_index(self.index)
        elif self.folder:
            RollingFolder(self.folder, self.format, dialect).prepare()

    def stored_articles(self) -> int | None:
        """Count the articles in the database or the index, creating nothing: 0 if it is gone.

        None for another destination, or an account that may not look. An outage is an error.
        """
        if self.database:
            from pipeline.database.store import count_articles

            return count_articles(self.database)
        if self.index:
            from pipeline.index.sink import count_documents

            return count_documents(self.index)
        return None

    def finish(self, dialect: Dialect) -> None:
        """Complete the files of a stream that has stopped."""
        if self.folder:
            RollingFolder(self.folder, self.format, dialect).roll(-math.inf, -math.inf)

    def articles_sink(self, dialect: Dialect) -> Any:
        """Return a PTransform that stores Records and gives back those it failed, or None."""
        if self.database:
            from pipeline.database.sink import WriteToDatabase

            return WriteToDatabase(self.database, dialect)
        if self.index:
            from pipeline.index.sink import WriteToIndex

            return WriteToIndex(self.index, dialect)
        if self.folder:
            from pipeline.output.rolling.sink import WriteRollingFiles

            return WriteRollingFiles(self.folder, self.format, dialect, self.roll_seconds)
        return None

    def describe(self) -> str | None:
        """Say where the articles are, unless they are in the job's own output."""
        if self.database:
            return "in the database"
        if self.index:
            return "in the search index"
        return f"in {self.folder}" if self.folder else None

    def fingerprint(self) -> str:
        """Return text that changes when the destination does, and that holds no secret."""
        if self.database:
            return f"database {self.database_name}"
        if self.index:
            from pipeline.index.address import index_address

            return f"index {index_address(self.index)}"
        return f"{self.format} files in {self.folder}" if self.folder else f"{self.format} files"
