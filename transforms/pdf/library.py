"""Every call into PDFium. Only the child process imports this."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from transforms.pdf.content import LINE_END_HYPHEN, Content, Line, Page
from transforms.pdf.xmp import xmp_fields

# Limits by count and not by time, so that a PDF gives the same text on every machine.
MAX_PAGES = 300
_MAX_CHARS = 1_000_000
_MAX_LINES = 60_000
_MAX_INFO_CHARS = 2000
_HEADER_REACH_BYTES = 1024
_TRAILER_REACH_BYTES = 2048
_LINE = re.compile(rf"[^\s{LINE_END_HYPHEN}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
# Bitmap fonts state a size near zero, and scale their glyphs themselves.
_MIN_STATED_SIZE = 2
# A scan's image covers its page. Only the opening pages are asked, as that settles it.
_PICTURE_SHARE = 0.6
_PICTURE_PAGES = 3


class UnreadableError(Exception):
    """The message says why, as users read it."""


def read_content(pdf: bytes) -> Content:
    """Return the metadata, and the lines of as many pages as the limits allow."""
    with _opened(pdf) as document:
        pages: list[Page] = []
        chars = lines = 0
        for number in range(min(len(document), MAX_PAGES)):
            if chars > _MAX_CHARS or lines > _MAX_LINES:
                break
            if page := _page(document, number):
                pages.append(page)
                chars += sum(len(line.text) for line in page.lines)
                lines += len(page.lines)
        if not pages:
            raise UnreadableError(_damage(pdf))
        is_whole = len(pages) == len(document) and chars <= _MAX_CHARS and not _is_cut(pdf)
        info = {key: value for key in document.METADATA_KEYS if (value := _info(document, key))}
        language = _text(raw.FPDFCatalog_GetLanguage, document.raw)
        return Content(tuple(pages), len(document), info, xmp_fields(pdf), language, is_whole)


def _opened(pdf: bytes) -> pdfium.PdfDocument:
    if b"%PDF-" not in pdf[:_HEADER_REACH_BYTES]:
        raise UnreadableError("not a PDF: it does not start with %PDF")
    try:
        return pdfium.PdfDocument(pdf)
    except pdfium.PdfiumError as error:
        # PDFium keeps its last error across documents, so the file must bear the code out.
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        if locked and b"/Encrypt" in pdf:
            raise UnreadableError("the PDF is encrypted, and needs a password") from error
        raise UnreadableError(_damage(pdf)) from error


def _is_cut(pdf: bytes) -> bool:
    return b"%%EOF" not in pdf.rstrip(b"\0 \r\n")[-_TRAILER_REACH_BYTES:]


def _damage(pdf: bytes) -> str:
    if _is_cut(pdf):
        return f"the PDF is truncated: it breaks off after {len(pdf):,} bytes"
    return "the PDF is damaged: it has no page that can be read"


def _info(document: pdfium.PdfDocument, key: str) -> str | None:
    # The library's own getter raises on a lone surrogate, which some writers leave.
    return _text(raw.FPDF_GetMetaText, document.raw, key.encode())


def _text(getter: Any, *arguments: object) -> str | None:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", errors="ignore").strip("\0 ")[:_MAX_INFO_CHARS] or None


def _page(document: pdfium.PdfDocument, number: int) -> Page | None:
    try:
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            lines = tuple(islice(_lines(text, page.get_rotation()), _MAX_LINES))
            return Page(number, lines, number < _PICTURE_PAGES and _is_picture(page))
    except pdfium.PdfiumError:
        return None


def _is_picture(page: pdfium.PdfPage) -> bool:
    width, height = page.get_size()
    for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = picture.get_bounds()
        if (right - left) * (top - bottom) >= _PICTURE_SHARE * width * height:
            return True
    return False


def _lines(page: pdfium.PdfTextPage, rotation: int) -> Iterator[Line]:
    count = min(page.count_chars(), _MAX_CHARS)
    text = page.get_text_range(count=count, errors="surrogatepass") if count > 0 else ""
    turn = math.radians(rotation)
    cos, sin = round(math.cos(turn)), round(math.sin(turn))
    handle, matrix, box = page.raw, raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()

    def measure(place: int) -> tuple[float, float, float]:
        """Return a character's size, and its origin on the page as a reader holds it."""
        index = raw.FPDFText_GetCharIndexFromTextIndex(handle, place)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        if size < _MIN_STATED_SIZE:
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            size = box.top - box.bottom
        return size, x.value * cos + y.value * sin, y.value * cos - x.value * sin

    shift = 0  # PDFium counts a character beyond the first plane twice
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        first = match.start() + shift
        shift += len(line.encode("utf-16-le", "surrogatepass")) // 2 - len(line)
        last = match.start() + shift + len(line) - 1
        opening = measure(first)
        is_upright = matrix.a * cos + matrix.b * sin > abs(matrix.b * cos - matrix.a * sin)
        ending = measure(last)
        # The middle of three, since a line may open with a drop capital or end in a footnote mark.
        middle = measure(first + max(line.find(" ", len(line) // 3) + 1, len(line) // 3))
        size, _, baseline = sorted((opening, middle, ending))[1]
        printable = line.encode(errors="ignore").decode()
        numbers = (round(size, 1), opening[1], ending[1] + size / 2, baseline)
        size, left, right, baseline = (n if math.isfinite(n) else 0.0 for n in numbers)
        yield Line(printable, size, left, right, baseline, is_upright)
