"""The rules that date papers, books and patents in PDFs."""

from collections.abc import Sequence

from transforms.dates.choice import DateChoice
from transforms.dates.clues import DateClue
from transforms.dates.finding import Reading


def choose_document_date(
    clues: Sequence[DateClue], document_type: str, reading: Reading, url: str | None = None
) -> DateChoice:
    """Choose among a PDF's clues. The date is no later than ``reading.crawled``."""
    return DateChoice()
