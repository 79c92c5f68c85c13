"""Words a record's failure as an HTTP refusal."""

from pipeline.service.replies import RefusedError
from transforms.decode.names import Mapped
from transforms.decode.raw import WrongFieldError, parse_json
from transforms.decode.stage import Decode, decode
from transforms.fields.page_stage import ExtractPage
from transforms.fields.pdf_stage import ExtractPdf
from transforms.message import Message
from transforms.record import BadRecordError, Failure, Record

_FIELD_READ_BY = {ExtractPage.name: "html", ExtractPdf.name: "pdf"}


def refusal_of(record: Record, mapped: Mapped) -> RefusedError | None:
    """Return the refusal for a record that failed, and None for any other."""
    failure, message = record.verdict, record.message
    if not isinstance(failure, Failure):
        return None
    status, field = 422, _FIELD_READ_BY.get(failure.stage)
    if failure.stage == Decode.name:
        status, field = _diagnosis(message, mapped)
    return RefusedError(
        status, failure.cause, stage=failure.stage, field=field, item=message.place.item
    )


def _diagnosis(message: Message, mapped: Mapped) -> tuple[int, str | None]:
    """A failure keeps only its words, so decode again: good records then pay nothing for this."""
    payload = message.payload
    if payload is None or message.capture:
        return 422, None
    try:
        parse_json(payload)
    except BadRecordError:
        return 400, None
    try:
        decode(message, len(payload), mapped)
    except BadRecordError as error:
        return 422, error.field if isinstance(error, WrongFieldError) else None
    # It is good but for its size, which grew past the limit when it was made UTF-8.
    return 413, None
