"""The authors stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class FindAuthors(Stage):
    name = "authors"

    def process(self, record: Record, context: Context) -> Record:
        return record
