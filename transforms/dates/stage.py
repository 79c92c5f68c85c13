"""The dates stage."""

from transforms.dates.crawler import CRAWLER_ESTIMATE, choose_crawler_date
from transforms.dates.documents import choose_document_date
from transforms.dates.finding import Reading, read_date
from transforms.record import Record
from transforms.stage import Context, Stage


class FindDates(Stage):
    """Sets the dates of publication, modification and crawl, at the precision stated."""

    name = "dates"

    def process(self, record: Record, context: Context) -> Record:
        article, crawled = record.article, record.crawled
        created = read_date(crawled.date_created or "", Reading(article.language))
        reading = Reading(article.language, None, created)
        clues = record.candidates.dates if record.candidates else ()
        if any(clue.source.startswith("pdf_") for clue in clues):
            choice = choose_document_date(clues, article.document_type, reading, article.url)
        else:
            choice = choose_crawler_date(crawled, article.url, reading)
        modified = choice.modified or read_date(crawled.date_modified or "", reading)
        found = choice.published
        record = record.with_article(
            date_created=created and str(created),
            date_modified=modified and str(modified),
            date_published=found and str(found.value),
            publish_date_estimated=bool(found and found.source == CRAWLER_ESTIMATE),
        )
        if found:
            record = record.with_evidence("datePublished", found.source, found.confidence)
        return record
