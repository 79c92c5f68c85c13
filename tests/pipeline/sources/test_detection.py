import gzip
import json
import pickle

import pytest

from tests.pipeline.sources.files import as_csv, as_parquet, as_zip, messages_of
from transforms.message import Place

PROSE = b"The ferry sails again, its owners said.\n" * 50
NOT_READ = [
    ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an old Office file"),
    ("a.csv", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an old Office file"),
    ("a.docx", as_zip({"[Content_Types].xml": b"", "word/document.xml": b""}), "a Word document"),
    ("a.ods", as_zip({"META-INF/manifest.xml": b"", "a.json": b"{}"}), "an OpenDocument file"),
    ("a.7z", b"7z\xbc\xaf\x27\x1c\x00\x04" + PROSE, "a 7z, RAR or LZ4 archive"),
    ("a.db", b"SQLite format 3\0" + PROSE, "a database"),
    ("a.rds", gzip.compress(b"X\n\0\0\0\3" + PROSE), "a file of R"),
    ("a.pkl", pickle.dumps([PROSE]), "a Python pickle"),
    ("a.png", b"\x89PNG\r\n\x1a\n\0\0" + PROSE, "an image"),
    ("a.rtf", b"{\\rtf1\n" + PROSE, "an RTF document"),
    ("a.parquet", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS"),
    ("a.xml", b'<?xml version="1.0"?>\n<rss>\n' + PROSE, "a feed or a sitemap"),
    ("a.xml", b"<corpus>\n" + PROSE, "XML"),
    ("a.eml", b"MIME-Version: 1.0\nContent-Type: multipart/mixed\n\n" + PROSE, "an email"),
    ("a.txt", b"Title\n" + PROSE, "text, but neither JSON nor a table"),
    ("a.json", PROSE, "text, but neither JSON nor a table"),
    ("a.bin", (bytes(range(1, 256)) + bytes(9)) * 9, "a binary file"),
    ("a.xlsx", b"", "empty"),
    ("a.csv", b"Access denied", "not a table of news"),
]


@pytest.mark.parametrize(("name", "content", "what"), NOT_READ, ids=[one[0] for one in NOT_READ])
def test_a_file_of_another_kind_is_refused_once_with_what_it_is(name, content, what):
    [message] = messages_of(content, name)

    assert what in message.fault
    assert message.place == Place(name, onwards=True)


def test_a_header_that_looks_like_a_signature_is_read():
    [message] = messages_of(b"url,ftype\nhttps://a.ie/1,news", "a.csv")

    assert json.loads(message.payload) == {"url": "https://a.ie/1", "ftype": "news"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", as_csv([{"ORCID": "1", "title": "Ferry"}])),
        ("a.xlsx", as_csv([{"ORCID": "1", "title": "Ferry"}])),
        ("a.csv", b'{"ORCID": "1", "title": "Ferry"}'),
        ("a.csv", b"[2024] Ferries\nORCID,title\n1,Ferry"),
        ("a.csv", as_parquet([{"ORCID": "1", "title": "Ferry"}])),
        ("log", b'Crawling: url, title\n{"ORCID": "1", "title": "Ferry"}'),
    ],
    ids=range(6),
)
def test_content_tells_a_table_from_json_whatever_the_name(name, content):
    last = messages_of(content, name)[-1]

    assert json.loads(last.payload) == {"ORCID": "1", "title": "Ferry"}
