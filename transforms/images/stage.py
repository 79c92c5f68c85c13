"""The images stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class SelectImages(Stage):
    name = "images"

    def process(self, record: Record, context: Context) -> Record:
        return record
