"""A stage of your own: it flags long reads, and discards paid content.

PYTHONPATH=examples .venv/bin/newsprep run examples --stage reading_time:FlagLongReads
"""

from transforms.record import Record
from transforms.stage import Context, Stage

WORDS_A_MINUTE = 230
LONG_READ_MINUTES = 10
PAID_MARKS = ("sponsored:", "advertorial:")


class FlagLongReads(Stage):
    """Adds the keyword ``N min read``, and the signal ``long_read``."""

    name = "reading_time"

    def process(self, record: Record, context: Context) -> Record:
        article = record.article
        if (article.headline or "").lower().startswith(PAID_MARKS):
            return record.discarded("filtered", "its headline says that it is paid for")
        minutes = max(1, round(len((article.article_body or "").split()) / WORDS_A_MINUTE))
        record = record.with_article(keywords=(*article.keywords, f"{minutes} min read"))
        return record.with_signal("long_read") if minutes >= LONG_READ_MINUTES else record
