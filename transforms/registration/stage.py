"""The registration stage."""

from transforms.record import Record
from transforms.stage import Context, Stage


class LookUpRegistration(Stage):
    name = "registration"

    def process(self, record: Record, context: Context) -> Record:
        return record
