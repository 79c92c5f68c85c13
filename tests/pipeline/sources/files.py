"""Writes tables and archives as other programs do, and reads them back as a run does."""

import csv
import io
import json
import tarfile
import zipfile

import pyarrow
import xlsxwriter
from pyarrow import parquet

from pipeline.sources.formats import read_file
from transforms.message import Message
from transforms.settings import Settings

LIMIT = Settings().max_record_bytes


def as_csv(records, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([records[0], *map(dict.values, records)])
    return text.getvalue().encode()


def as_parquet(table, **options):
    file = io.BytesIO()
    is_records = isinstance(table, list)
    parquet.write_table(pyarrow.Table.from_pylist(table) if is_records else table, file, **options)
    return file.getvalue()


def as_workbook(sheets, **options):
    """A cell is a value, or a value and its number format. A sheet named ``_…`` is hidden."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_urls": False} | options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if name.startswith("_"):
                sheet.hide()
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    value, shown = cell if isinstance(cell, tuple) else (cell, None)
                    sheet.write(number, column, value, book.add_format({"num_format": shown or 0}))
    return file.getvalue()


def as_excel(records):
    rows = [[str(one) if type(one) is list else one for one in row.values()] for row in records]
    return as_workbook({"Articles": [list(records[0]), *rows]})


def as_zip(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_tar(members, mode="w"):
    """A member that is text is a link to that path."""
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, str):
                entry.type, entry.linkname, content = tarfile.SYMTYPE, content, b""
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def found_in(content, name="", mapped=(), limit=LIMIT):
    content = content.encode() if isinstance(content, str) else content
    return list(read_file(name, io.BytesIO(content), limit, mapped))


def messages_of(*arguments, **options):
    return [one for one in found_in(*arguments, **options) if isinstance(one, Message)]


def values_of(*arguments, **options):
    """Return each record's JSON value, or its fault."""
    return [one.fault or json.loads(one.payload) for one in messages_of(*arguments, **options)]
