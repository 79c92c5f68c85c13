"""Tells what kind of document a page is."""

from transforms.page.parsed import ParsedPage


def document_type_of(page: ParsedPage) -> str:
    return "news"


def doi_of(page: ParsedPage) -> str | None:
    return None
