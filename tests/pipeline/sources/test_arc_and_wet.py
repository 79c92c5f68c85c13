import gzip
import io

import pytest
from warcio.archiveiterator import ArchiveIterator
from warcio.warcwriter import WARCWriter

from tests.pipeline.sources.files import messages_of, values_of
from tests.pipeline.sources.test_warc import PAGE, record
from transforms.message import Capture

REPLY = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE
VERSION = b"1 0 Harbour\nURL IP-address Archive-date Content-type Archive-length\n"


def arc_record(url, content, more=b""):
    return b"%s 192.0.2.1 20040403140500 text/html %s%d\n%s\n" % (url, more, len(content), content)


def arc_records(count=2, more=b"", reply=REPLY):
    pages = [arc_record(b"http://skerry.ie/%d" % number, reply, more) for number in range(count)]
    return [arc_record(b"filedesc://a.arc", VERSION), arc_record(b"dns:skerry.ie", b"a"), *pages]


ARCS = {
    "plain": b"".join(arc_records()),
    "a member for each": b"".join(map(gzip.compress, arc_records())),
    "version 2": b"".join(arc_records(more=b"200 0f3a - 512 a.arc ")),
    "a first length with its blank line": b"".join(
        [arc_record(b"filedesc://a.arc", VERSION + b"\n")[:-1], *arc_records()[1:]]
    ),
}


@pytest.mark.parametrize("name", ARCS)
def test_an_arc_gives_its_pages(name):
    assert [(one.payload, one.capture) for one in messages_of(ARCS[name])] == [
        (PAGE, Capture("html", f"http://skerry.ie/{n}", "text/html", 200, "2004-04-03T14:05:00Z"))
        for n in range(2)
    ]


def test_an_arcs_places_are_those_that_warcio_finds():
    records = ArchiveIterator(io.BytesIO(ARCS["a member for each"]))
    offsets = [records.get_record_offset() for _ in records]

    assert [one.place.offset for one in messages_of(ARCS["a member for each"])] == offsets[2:]


def test_an_arc_is_read_on_after_damage():
    found = messages_of(b"".join(arc_records(3)).replace(b"skerry.ie/1 192.0.2.1 2004", b"?"))

    assert [bool(one.fault) for one in found] == [False, True, False]


def conversions(*texts):
    writer = WARCWriter(file := io.BytesIO())
    writer.write_record(writer.create_warcinfo_record("a.warc.wet.gz", {"format": "WET"}))
    for text in texts:
        headers = {"WARC-Date": "2024-04-03T14:05:00Z", "Content-Type": "text/plain"}
        content = {"payload": io.BytesIO(text.encode()), "warc_headers_dict": headers}
        writer.write_record(writer.create_warc_record("https://a.ie/1", "conversion", **content))
    return file.getvalue()


def test_a_wet_gives_each_text_with_its_first_line_as_the_title():
    known = {"url": "https://a.ie/1", "date_created": "2024-04-03T14:05:00Z"}

    assert values_of(conversions("Île ferry\nIt sails.\nSoon.\n", "It sails.")) == [
        known | {"title": "Île ferry", "text": "It sails.\nSoon."},
        known | {"text": "It sails."},
    ]


def test_a_text_beside_its_page_is_no_second_article():
    content = gzip.compress(record(PAGE)) + conversions("Ferry\nIt sails.")

    assert [one.payload for one in messages_of(content)] == [PAGE]
