import base64
import quopri

import pytest

from tests.pipeline.sources.files import messages_of
from tests.samples import BODY
from transforms.chain import preprocess

PAGE = f"<html><title>Île ferry returns</title><h1>Île ferry returns</h1><p>{BODY}</p></html>"
FRAME = b"Content-Type: text/html\r\nContent-ID: <ad>\r\n\r\n<html><h1>Buy now</h1>"
IMAGE = (
    b"Content-Type: image/png\r\nContent-Transfer-Encoding: base64\r\n\r\n" + b"AAAA\r\n" * 50_000
)


def part(content, kind="text/html", coding="quoted-printable"):
    encode = base64.encodebytes if coding == "base64" else quopri.encodestring
    headers = f"Content-Type: {kind}\r\nContent-ID: <page>\r\nContent-Transfer-Encoding: {coding}"
    place = "Content-Location: https://skerry.ie/news/\r\n ferry"
    return f"{headers}\r\n{place}\r\n\r\n".encode() + encode(content)


def mhtml(*parts, more=""):
    head = (
        "From: <Saved by Blink>\r\nSubject: Ferry\r\nDate: Wed, 3 Apr 2024 14:05:00 +0200\r\n"
        f'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="--cut"{more}\r\n'
    )
    return b"\r\n----cut\r\n".join([head.encode(), *parts]) + b"\r\n----cut--\r\n"


SAVED = {
    "Chrome": mhtml(part(PAGE.encode()), IMAGE, FRAME),
    "an old encoding": mhtml(part(PAGE.encode("cp1252"), 'text/html; charset="cp1252"', "base64")),
    "a frame first": mhtml(FRAME, part(PAGE.encode()), more='; start="<page>"'),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_saved_page_gives_its_article_with_its_address_and_time(way):
    [message] = messages_of(SAVED[way], limit=10_000)

    article = preprocess(message).article

    assert (article.headline, article.url) == ("Île ferry returns", "https://skerry.ie/news/ferry")
    assert article.date_created == "2024-04-03T14:05:00+02:00"
    assert not message.capture.truncated


def test_a_page_that_is_cut_off_says_so():
    [message] = messages_of(mhtml(part(PAGE.encode()))[:-60])

    assert message.capture.truncated


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (mhtml(IMAGE[:200]), "holds no HTML page"),
        (mhtml(*[b"\r\n"] * 2000, FRAME), "holds no HTML page"),
        (mhtml(part(b"<p>a\n" * 3000)), "record too large"),
        (mhtml(part(b"<p>a\n" * 30_000)), "record too large"),
    ],
    ids=["no page", "too many parts", "large", "larger"],
)
def test_a_file_with_no_page_to_read_is_one_failure(content, cause):
    [message] = messages_of(content, limit=10_000)

    assert cause in message.fault
