"""A stage that is slow to load, for the service to be given with --stage."""

import os
import time
from pathlib import Path

from transforms.stage import Stage


class LoadWhenTold(Stage):
    name = "told"

    def setup(self):
        while not Path(os.environ["LOAD_WHEN_EXISTS"]).exists():
            time.sleep(0.02)

    def process(self, record, context):
        return record.with_signal("loaded")
