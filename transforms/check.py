"""The last stage. It rules out an article on which a sink would raise, and so stop the job."""

from datetime import datetime

import msgspec

from transforms.article import Article
from transforms.record import Record
from transforms.stage import Context, Stage

_DECODER = msgspec.json.Decoder(Article)


def first_instant(date: str) -> datetime:
    """Return the start of an ISO 8601 date of any precision, from a year to a second."""
    return datetime.fromisoformat(date + "YYYY-01-01"[len(date) :])


class CheckArticle(Stage):
    """Fails an article that has a value of the wrong type, or one that cannot be written."""

    name = "check"

    def process(self, record: Record, context: Context) -> Record:
        article = _DECODER.decode(msgspec.json.encode(record.article))
        for date in (article.date_published, article.date_modified, article.date_created):
            if date:
                first_instant(date)
        return record
