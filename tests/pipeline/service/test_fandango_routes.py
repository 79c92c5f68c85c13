import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from tests.pipeline.service.running import ROOT
from tests.samples import BODY, json_lines, raw_record

ONLINE = "/online/preprocess_article"
ANNOTATION = "/manual_annotation/preprocess_annotation"
ROUTES = {
    "plain": "/v1/articles",
    "fandango": f"/api/preprocessing{ONLINE}",
    "fandango-v1": f"/preprocessing{ONLINE}",
}
PAGE = f"<html><head><title>Pier reopens</title></head><body><h1>Pier reopens</h1><p>{BODY}</p>"
IMAGES = ["https://cdn.example/ferry-1200x800.jpg", "https://cdn.example/logo-32x32.png"]
RECORDS = [
    raw_record(authors=["By Ann Lee"], date_published="2024-03-05T14:20:00+01:00", images=IMAGES),
    {"status": 200, "message": "Successful Operation", "data": raw_record(identifier="wrapped")},
    {"url": "https://www.talbote.at/a", "title": "FÃ¤hre &amp; Hafen", "maintext": BODY},
    {"url": "https://pier.example/2023/04/09/reopens", "html": PAGE},
    {"text": BODY, "calculatedRating": 0.5},
]


@pytest.mark.parametrize("dialect", ROUTES)
def test_a_route_answers_with_the_articles_that_a_run_writes(service, tmp_path, dialect):
    source, out = tmp_path / "in.jsonl", tmp_path / "out"
    source.write_text(json_lines(RECORDS))
    run = [sys.executable, "-m", "pipeline", "run", source, "-o", out, "--dialect", dialect]
    subprocess.run(run, cwd=ROOT, check=True, capture_output=True)
    files = sorted(out.glob("articles*.jsonl"))
    written = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    answers = [service.post(ROUTES[dialect], record) for record in RECORDS]

    assert answers == [(200, article) for article in written]


def test_requests_at_the_same_time_get_the_answers_that_they_get_alone(service):
    def ask(record):
        return service.post(ROUTES["fandango"], record)

    alone = list(map(ask, RECORDS))
    with ThreadPoolExecutor(32) as clients:
        assert list(clients.map(ask, RECORDS * 20)) == alone * 20


def test_json_is_read_whatever_the_content_type_says(service):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    route = ROUTES["fandango-v1"]
    assert service.post(route, raw_record(), form) == service.post(route, raw_record())


def test_a_discard_is_an_answer_with_the_reason_and_a_status_that_is_not_200(service):
    report = {"status": 404, "message": "Gone", "data": {"identifier": "a", "url": "https://a.es/"}}
    notice = {"status": 204, "message": "Discarded: crawler_error"}
    discard = report["data"] | {"reason": "crawler_error", "detail": "status 404: Gone"}

    assert service.post(ROUTES["fandango"], report) == (200, notice | {"data": discard})
    assert service.post(ROUTES["fandango-v1"], report) == (
        200,
        {"service": "Online service"} | notice | discard,
    )


def test_a_refusal_is_worded_in_the_dialect_of_its_prefix(service):
    refusal = {
        "status": 422,
        "message": "field 'title' must be text, not a number",
        "stage": "decode",
        "field": "title",
    }
    assert [service.post(route, raw_record(title=7)) for route in ROUTES.values()] == [
        (422, refusal),
        (422, refusal | {"data": {}}),
        (422, refusal | {"service": "Online service"}),
    ]


def test_an_annotation_is_identified_by_its_title_and_text_as_they_were_sent(service):
    title = " Fähre &amp; Hafen"
    pasted = {"url": "https://www.talbote.at/a?b", "title": title, "text": BODY, "authors": []}
    identifier = sha256(title.encode()).hexdigest() + sha256(BODY.encode()).hexdigest()
    expected = service.post(ROUTES["fandango-v1"], pasted | {"identifier": identifier})

    assert expected.body["sourceDomain"] == "www.talbote.at"
    for sent in (pasted, pasted | {"identifier": ""}, {"status": 200, "data": pasted}):
        assert service.post(f"/preprocessing{ANNOTATION}", sent) == expected


def test_an_annotation_keeps_a_supplied_identifier_and_domain(service):
    sent = raw_record(identifier="case-12", source_domain="Courier")
    article = service.post(f"/api/preprocessing{ANNOTATION}", sent).body["data"]
    assert (article["identifier"], article["sourceDomain"]) == ("case-12", "Courier")


def test_an_annotation_keeps_the_images_that_the_online_route_drops(service):
    record = raw_record(images=IMAGES)
    assert service.post(f"/preprocessing{ANNOTATION}", record).body["images"] == IMAGES
    assert service.post(f"/preprocessing{ONLINE}", record).body["images"] == IMAGES[:1]


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"title": "Ferry"}, "text"),
        ({"text": BODY}, "title"),
        ({"title": ["Ferry"], "text": BODY}, "title"),
        (raw_record(identifier={}), "identifier"),
        (raw_record(authors=3), "authors"),
    ],
)
def test_an_annotation_with_a_missing_or_wrong_field_is_told_its_name(service, sent, field):
    status, body = service.post(f"/preprocessing{ANNOTATION}", sent)
    assert (status, body["field"]) == (422, field)
