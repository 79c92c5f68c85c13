"""What must hold of a record after the stages, whatever came in."""

import json
import re
from typing import get_args

from pipeline.output.dialects import Dialect
from pipeline.output.rows import encode_row
from transforms.record import Failure

# How Stage.run words an exception that no stage foresaw.
UNFORESEEN = re.compile(r"\w+(Error|Exception|Iteration): ")


def assert_ends_well(record):
    if isinstance(record.verdict, Failure):
        assert not UNFORESEEN.match(record.verdict.cause), record.verdict
    for dialect in get_args(Dialect):
        assert json.loads(encode_row(record, dialect))
