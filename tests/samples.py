"""Made-up records, and ways to run stages on them."""

import json

from side_inputs.publishers.files import load_publishers
from transforms.decode.stage import Decode
from transforms.message import as_message
from transforms.record import Record
from transforms.settings import Settings
from transforms.stage import Context

BODY = (
    "The island ferry will sail again on Monday after three months in the yard. "
    "Its owners said that the repairs had cost far more than they had planned for.\n\n"
    "Islanders have relied on a small launch since the autumn, and many have missed work."
)


def raw_record(**fields):
    """Return an ordinary crawler's record, with some fields replaced."""
    return {
        "identifier": "ferry-1",
        "url": "https://www.islandcourier.example/news/ferry",
        "title": "Island ferry returns after repairs",
        "text": BODY,
    } | fields


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def through(raw, *kinds, **settings):
    """Decode a raw record, run it through the given stages alone, and return the Record."""
    context = Context(Settings(**settings), load_publishers())
    batch = [Record(as_message(raw))]
    for kind in (Decode, *kinds):
        stage = kind(context.settings)
        stage.prepare()
        stage.setup()
        batch = stage.run(batch, context)
    return batch[0]
