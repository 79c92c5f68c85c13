"""Opens an Excel workbook with its texts in a temporary file.

Excel keeps the texts of all cells in one list, which every library holds in memory. For articles,
that list is nearly the whole workbook.
"""

import array
import contextlib
import warnings
from collections.abc import Iterator
from typing import IO, Any, BinaryIO
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from pipeline.sources.containers.unpacking import temporary_file, write_temporary

_ITEM, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "r", "t"))


class _Texts:
    def __init__(self, store: IO[bytes]) -> None:
        self._store = store
        self._ends = array.array("Q", [0])

    def append(self, text: str) -> None:
        self._ends.append(self._ends[-1] + write_temporary(self._store, text.encode()))

    def __getitem__(self, number: int) -> str:
        self._store.seek(self._ends[number])
        return self._store.read(self._ends[number + 1] - self._ends[number]).decode()


class _Reader(ExcelReader):
    package: Any
    shared_strings: Any

    def read_strings(self) -> None:
        if (part := self.package.find(SHARED_STRINGS)) is None:
            return
        with self.archive.open(part.PartName[1:]) as content:
            events = iterparse(content, ("start", "end"))
            _, root = next(events)
            for event, item in events:
                if event == "end" and item.tag == _ITEM:
                    parts = (item, *item.findall(_RUN))
                    self.shared_strings.append("".join(one.findtext(_TEXT, "") for one in parts))
                    root.clear()


@contextlib.contextmanager
def opened_workbook(file: BinaryIO) -> Iterator[Any]:
    """Yield a workbook whose sheets are read row by row. A formula gives its last value."""
    # Of drop-down lists, styles and the like, which we do not read.
    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    with temporary_file() as store:
        reader: Any = _Reader(file, read_only=True, data_only=True, keep_links=False)
        reader.shared_strings = _Texts(store)
        reader.read()
        if len(reader.wb.sheetnames) < max(1, len(reader.parser.sheets)):  # it passes over those
            raise ValueError("a sheet is missing")
        yield reader.wb
