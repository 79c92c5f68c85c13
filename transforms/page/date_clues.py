"""Finds what a page says about dates."""

from transforms.dates.clues import DateClue
from transforms.page.parsed import ParsedPage


def find_date_clues(page: ParsedPage) -> tuple[DateClue, ...]:
    return ()
