"""The page stage."""

from msgspec.structs import replace

from transforms.candidates import Candidates
from transforms.decode.text import mend_line
from transforms.images.candidate import ImageCandidate
from transforms.page.bylines import find_bylines
from transforms.page.date_clues import find_date_clues
from transforms.page.document_type import document_type_of, doi_of
from transforms.page.metadata import first_of
from transforms.page.parsed import parse_page
from transforms.record import Record
from transforms.stage import Context, Stage


class ExtractPage(Stage):
    name = "page"

    def process(self, record: Record, context: Context) -> Record:
        html = record.crawled.html
        if html is None:
            return record
        text = html if isinstance(html, str) else html.decode(errors="replace")
        page = parse_page(text, record.article.url)
        candidates = Candidates(
            bylines=find_bylines(page),
            dates=find_date_clues(page),
            images=tuple(
                ImageCandidate(url, "open_graph", lead=True)
                for url in page.meta.get("og:image", ())
            ),
            site_name=first_of(page.meta, "og:site_name"),
            locale=page.tree.root.attrs.get("lang") if page.tree.root else None,
            doi=doi_of(page),
        )
        record = replace(record, candidates=candidates, crawled=replace(record.crawled, html=None))
        if page.headline and (headline := mend_line(page.headline.text())):
            record = record.with_article(headline=headline).with_evidence("headline", "h1", 0.9)
        return record.with_article(
            article_body="\n\n".join(mend_line(block.text()) for block in page.body) or None,
            document_type=document_type_of(page),
        )
