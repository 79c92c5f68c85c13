"""What a page or a PDF says about dates, for the dates stage to weigh."""

import msgspec


class DateClue(msgspec.Struct, frozen=True):
    """Text that may hold a date, and where it stood, such as ``json_ld``."""

    text: str
    source: str
