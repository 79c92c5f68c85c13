"""The PDF stage."""

from collections.abc import Iterable

from msgspec.structs import replace

from transforms.record import Record
from transforms.stage import Context, Stage

# The share of a record's time that PDFium may take. The rest is for setting its text.
_READING_SHARE = 0.8


class ExtractPdf(Stage):
    """Reads a record's PDF into a headline, a body, a document type and candidates.

    PDFium runs in a child process, started at the first PDF. A file that crashes it, hangs it or
    exhausts its memory fails with that cause, and costs no other record. A PDF without text is
    discarded as empty. The PDF's bytes go no further.
    """

    name = "pdf"

    def groups(self, records: list[Record]) -> Iterable[list[Record]]:
        has_pdf = any(record.crawled.pdf is not None for record in records)
        return super().groups(records) if has_pdf else [records]

    def process(self, record: Record, context: Context) -> Record:
        pdf = record.crawled.pdf
        if pdf is None:
            return record
        # Most jobs never see a PDF, and should not pay for these at the start.
        from transforms.documents.pdf.supervisor import SUPERVISOR
        from transforms.fields.pdf import with_content

        content = SUPERVISOR.read(pdf, _READING_SHARE * self.settings.record_timeout)
        record = replace(record, crawled=replace(record.crawled, pdf=None))
        return with_content(record, content, self.settings)
