"""The pdf stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class ExtractPdf(Stage):
    name = "pdf"

    def process(self, record: Record, context: Context) -> Record:
        return record
