"""The page stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class ExtractPage(Stage):
    name = "page"

    def process(self, record: Record, context: Context) -> Record:
        return record
