"""What a page or a PDF says about dates, for the dates stage to weigh."""

from typing import Literal

import msgspec

Role = Literal["published", "modified", "created"]


class DateClue(msgspec.Struct, frozen=True):
    """Text that may hold a date, and where it stood. It is read once the language is known.

    A PDF's sources start with ``pdf_``, and its ``position`` is the page, from 0.
    """

    text: str
    source: str  # as evidence names it, such as ``json_ld``
    label: str = ""  # what the document calls it: a property's name, or an element's classes
    role: Role | None = None  # only where the markup states it
    before: str = ""  # the words just before the text
    after: str = ""
    position: int = 0
    traits: tuple[str, ...] = ()  # facts about its place, such as ``in_sidebar``
