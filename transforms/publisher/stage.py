"""The publisher stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class NamePublisher(Stage):
    name = "publisher"

    def process(self, record: Record, context: Context) -> Record:
        return record
