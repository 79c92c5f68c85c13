"""Finds a page's candidates for the byline."""

from transforms.authors.byline import Byline
from transforms.page.parsed import ParsedPage


def find_bylines(page: ParsedPage) -> tuple[Byline, ...]:
    return ()
