"""The dates stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class FindDates(Stage):
    name = "dates"

    def process(self, record: Record, context: Context) -> Record:
        return record
