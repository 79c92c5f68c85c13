"""Tells a workbook and other documents, which are zip archives too, from an archive of files."""

from collections.abc import Collection

_NOT_READ = {
    "xl/workbook.bin": "a binary workbook (.xlsb): save it as .xlsx or CSV",
    "word/document.xml": "a Word document: save it as PDF or HTML",
    "[Content_Types].xml": "an Office document: save it as PDF",
    "META-INF/container.xml": "an e-book: save it as PDF",
    "META-INF/manifest.xml": "an OpenDocument file: save it as .xlsx, CSV or PDF",
    "Index/Document.iwa": "a Numbers or Pages document: export it as CSV or PDF",
}


def is_workbook(names: Collection[str]) -> bool:
    books = (name for name in names if name.startswith("xl/workbook") and name.endswith(".xml"))
    return "[Content_Types].xml" in names and any(books)


def other_document(names: Collection[str]) -> str | None:
    """Say what a zip with these members is, and what to do with it, if it is not read."""
    return next((what for name, what in _NOT_READ.items() if name in names), None)
