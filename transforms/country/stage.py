"""The country stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class FindCountry(Stage):
    name = "country"

    def process(self, record: Record, context: Context) -> Record:
        return record
