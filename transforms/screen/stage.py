"""The screen stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class Screen(Stage):
    name = "screen"

    def process(self, record: Record, context: Context) -> Record:
        return record
