import gzip

import pytest

from tests.pipeline.service.running import SMALL_LIMIT
from tests.pipeline.sources import files
from tests.pipeline.sources.containers.test_mhtml import SAVED
from tests.samples import BODY, json_lines, raw_record

RECORDS = [raw_record(identifier=name, desk="007") for name in "ab"]
FILES = {
    "csv": files.as_csv(RECORDS, delimiter=";"),
    "parquet": files.as_parquet(RECORDS),
    "excel": files.as_excel(RECORDS),
    "zip": files.as_zip({"a.csv": files.as_csv(RECORDS)}),
    "gzip": gzip.compress(json_lines(RECORDS).encode()),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_answered_as_a_list_of_its_records(kind, service):
    expected = service.post("/v1/articles", RECORDS)

    explained = service.post("/v1/explain", FILES[kind]).body["results"]

    assert service.post("/v1/articles", FILES[kind]) == expected
    assert [one["article"] for one in explained] == expected.body


def test_a_page_saved_as_mhtml_gives_its_article(service):
    [result] = service.post("/v1/explain", SAVED["Chrome"]).body["results"]

    assert result["article"]["headline"] == "Île ferry returns"


def test_a_text_with_commas_is_no_table(service):
    text = f"Title, time and tide\n{BODY}".encode()

    [result] = service.post("/v1/explain", text).body["results"]

    assert result["article"]["headline"] == "Title, time and tide"


def test_an_ambiguous_date_is_noted(service):
    table = files.as_csv([raw_record(date="03/04/2024")])

    [result] = service.post("/v1/explain", table).body["results"]

    assert result["notes"][-1]["why"].startswith("Ambiguous dates in column 'date'")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (files.as_zip({"word/document.xml": b""}), 422, "a Word document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 422, "an image"),
        (gzip.compress(b"{}" + b"\n" * 5 * SMALL_LIMIT), 422, "unpacks to more than 80,000 bytes"),
        (files.as_parquet([{"text": "a" * (SMALL_LIMIT // 2)}] * 9), 413, "take over 80,000 bytes"),
        (b"title,id\n" + b"a,1\n" * 1001, 413, "over 1,000 records"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(body, status, cause, locked):
    reply = locked.post("/v1/explain" if b"PNG" in body else "/v1/articles", body)

    assert (reply.status, cause in reply.body["message"]) == (status, True)
