"""What a page or a PDF offers to later stages, in place of its tree."""

import msgspec

from transforms.authors.byline import Byline
from transforms.dates.clues import DateClue
from transforms.images.candidate import ImageCandidate


class Candidates(msgspec.Struct, frozen=True):
    """Candidates from one document, best first. ``locale`` is as declared, such as ``en-GB``."""

    bylines: tuple[Byline, ...] = ()
    dates: tuple[DateClue, ...] = ()
    images: tuple[ImageCandidate, ...] = ()
    site_name: str | None = None
    locale: str | None = None
    doi: str | None = None
