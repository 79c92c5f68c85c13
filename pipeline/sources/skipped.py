"""What a source passes over."""

from typing import NamedTuple


class Skipped(NamedTuple):
    """Something that was never a record, such as a WARC's request. It is counted by ``kind``."""

    kind: str
