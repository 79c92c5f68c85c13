"""The language stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class DetectLanguage(Stage):
    name = "language"

    def process(self, record: Record, context: Context) -> Record:
        return record
