"""What a file's name says that it holds."""

from pathlib import Path
from typing import Literal

from pipeline.sources import compression

Format = Literal["json", "html", "pdf", "warc", "csv", "parquet", "excel", "zip", "tar", "mhtml"]

KINDS_READ = "JSON, CSV, Parquet, Excel, HTML, MHTML, PDF, WARC, zip or tar"
_SUFFIXES: dict[Format, str] = {
    "json": ".json .jsonl .ndjson",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "warc": ".warc .wet .arc",
    "csv": ".csv .tsv",
    "parquet": ".parquet .pq",
    "excel": ".xlsx .xlsm",
    "zip": ".zip .wacz",
    "tar": ".tar .tgz .tbz2 .txz",
    "mhtml": ".mhtml .mht",
}
_BY_SUFFIX = {suffix: kind for kind, some in _SUFFIXES.items() for suffix in some.split()}


def format_named(path: str | Path) -> Format | None:
    """Return the format that a file's name promises, under any compression."""
    path = Path(path)
    name = Path(path.stem) if path.suffix.lower() in compression.SUFFIXES else path
    return _BY_SUFFIX.get(name.suffix.lower())


def is_hidden(name: str) -> bool:
    """Excel keeps ``~$NAME`` beside an open workbook, and macOS adds a folder to each zip."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def assets_folder(name: str) -> str | None:
    """Return the folder in which a browser would have saved this page's frames and adverts."""
    return f"{name.rpartition('.')[0]}_files" if format_named(name) == "html" else None
