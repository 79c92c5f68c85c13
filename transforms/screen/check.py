"""The last stage. It rules out an article on which a sink would raise, and so stop the job."""

import msgspec

from transforms.article import Article, first_instant
from transforms.record import Record
from transforms.stage import Context, Stage

_DECODER = msgspec.json.Decoder(Article)


class CheckArticle(Stage):
    """Fails an article that has a value of the wrong type, or one that cannot be written."""

    name = "check"
    is_light = True

    def process(self, record: Record, context: Context) -> Record:
        article = _DECODER.decode(msgspec.json.encode(record.article))
        for date in (article.date_published, article.date_modified, article.date_created):
            if date:
                first_instant(date)
        return record
