"""The page and Swagger UI, in Chromium."""

import json
import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS, choose, type_into
from tests.mock_server import MockServer, reply
from tests.pipeline.service.running import KEY, ROOT, SMALL_LIMIT, Service
from tests.samples import BODY, json_lines, raw_record
from tests.transforms.enrich.topics.stories import LABELS, story
from transforms.chain import preprocess
from transforms.record import Reason
from transforms.settings import Settings

PAGE = f"<!doctype html><title>Pier reopens</title><article><h1>Pier reopens</h1><p>{BODY}</p>"
WORDS = json.loads((ROOT / "pipeline/service/data/static/words.json").read_bytes())

slow = pytest.mark.slow


@pytest.fixture
def visit(browser):
    """Open a page. The test fails if it asks another site for anything, or a script breaks."""
    faults = []

    def open_page(service, path="/"):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        own = (f"{service.url}/", "data:", "blob:")
        page.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
        page.goto(service.url + path)
        return page

    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield open_page
    assert faults == []


def check(page, pasted):
    """Put the text on the clipboard, and paste it with the keyboard."""
    text = pasted if isinstance(pasted, str) else json.dumps(pasted)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    for keys in ("ControlOrMeta+A", "ControlOrMeta+V"):
        page.get_by_label("Article").press(keys)
    page.get_by_role("button", name="Check").click()


def headline(page):
    return page.get_by_role("heading", level=2)


def test_every_discard_reason_has_plain_words():
    assert set(WORDS["reasons"]) == set(get_args(Reason))


def test_every_documented_signal_has_plain_words():
    table = (ROOT / "docs/records.md").read_text().partition("| Signal |")[2].partition("\n\n")[0]
    first_cells = " ".join(row.split("|")[1] for row in table.splitlines()[2:])
    signals = set(re.findall(r"`(\w+)`", first_cells))
    assert "no_byline" in signals
    assert signals - set(WORDS["signals"]) == set()


@slow
def test_by_keyboard_alone_each_field_shows_its_value_source_and_confidence(visit, service):
    record = raw_record(authors=["By Ann Lee"], date_published="2024-03-05T00:20:00+01:00")
    evidence = service.post("/v1/articles", record).body["evidence"]
    page = visit(service)
    expect(page.get_by_label("Article")).to_be_focused()
    expect(page.get_by_label("API key")).to_be_hidden()

    page.keyboard.type(json.dumps(record))
    page.keyboard.press("Control+Enter")

    expect(page.get_by_role("region", name="Result")).to_be_focused()
    values = {
        "headline": record["title"],
        "authors": "Ann Lee",
        "datePublished": "5 March 2024, 00:20 UTC+01:00",
        "language": "English (en)",
    }
    for field, value in values.items():
        source, confidence = evidence[field].values()
        shown = page.locator(f"[data-field={field}]").locator(".value, .source, .confidence")
        expect(shown).to_have_text([value, WORDS["sources"][source], f"{confidence:.0%}"])

    for key in ("Tab", "Tab", "Enter"):  # past the article's link, to the first candidates
        page.keyboard.press(key)
    expect(page.locator(".candidates li").first).to_be_visible()


@slow
def test_signals_are_in_words_and_images_are_listed_but_never_loaded(visit, service):
    page = visit(service)
    with MockServer() as site:
        kept, dropped = site.url("/ferry-1200x800.jpg"), site.url("/logo-32x32.png")
        record = raw_record(images=[kept, dropped], authors="By")
        [result] = service.post("/v1/explain", record).body["results"]
        [why] = [note["why"] for note in result["notes"] if note["value"] == dropped]
        check(page, record)

        expect(page.get_by_role("list", name="Signals")).to_contain_text("No author is named.")
        expect(page.locator("details", has_text="Images kept (1)")).to_contain_text(kept)
        dropped_row = page.locator("details", has_text="Images dropped (1)").locator("li span")
        expect(dropped_row).to_have_text([dropped, why])
        assert site.requests == []


@slow
def test_markup_shows_as_text(visit, service):
    markup = "<svg onload=alert(1)> <marquee>Ferry</marquee>"
    page = visit(service)
    check(page, raw_record(title=markup, text=f"{markup} {BODY}", url="javascript:alert(1)"))

    expect(headline(page)).to_have_text(markup)
    expect(page.locator("#result :is(svg, marquee, a)")).to_have_count(0)


@slow
def test_a_text_a_page_and_a_url_are_each_read(visit, service):
    page = visit(service)
    check(page, f"Ferry returns\n{BODY}")
    expect(headline(page)).to_have_text("Ferry returns")

    with MockServer({"/pier": reply(PAGE)}) as site:
        check(page, site.url("/pier"))
        expect(headline(page)).to_have_text("Pier reopens")
        expect(page.get_by_role("link", name=site.url("/pier"))).to_be_visible()

    check(page, PAGE.replace("Pier", "Lido"))
    expect(headline(page)).to_have_text("Lido reopens")
    expect(page.locator(".where")).to_have_count(0)  # the earlier URL is not this page's

    page.get_by_role("button", name="Try an example").click()
    expect(headline(page)).to_have_text("Island ferry returns after “costly” repairs")


@slow
def test_a_dropped_file_offers_its_article_its_discard_and_its_failure(visit, service):
    lines = json_lines([raw_record(), raw_record(title="", text=""), raw_record(title=7)])
    page = visit(service)
    files = page.evaluate_handle(
        """text => {
            const files = new DataTransfer();
            files.items.add(new File([text], "crawl.jsonl"));
            return files;
        }""",
        lines,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})

    expect(page.get_by_role("status")).to_have_text("Checked 3 records of crawl.jsonl.")
    expect(headline(page)).to_have_text("Island ferry returns after repairs")
    choose(page.get_by_label("Record", exact=True), 1)
    expect(page.locator(".verdict")).to_contain_text(WORDS["reasons"]["empty"])
    choose(page.get_by_label("Record", exact=True), 2)
    expect(page.locator(".verdict")).to_contain_text("field 'title' must be text, not a number")


@slow
def test_a_chosen_pdf_is_read(visit, service):
    page = visit(service)
    with page.context.new_page() as printer:
        printer.set_content(PAGE)
        pdf = printer.pdf()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").press("Enter")
    chooser.value.set_files({"name": "pier.pdf", "mimeType": "application/pdf", "buffer": pdf})

    expect(page.locator(".body")).to_contain_text("The island ferry will sail again on Monday")


@slow
def test_the_key_is_asked_for_and_a_refusal_is_shown(visit, locked):
    page = visit(locked)
    key = page.get_by_label("API key")
    expect(key).to_be_focused()
    type_into(key, "wrong")
    check(page, raw_record())
    expect(page.get_by_role("alert")).to_contain_text("the API key is missing or wrong")
    expect(key).to_be_focused()

    page.keyboard.type(KEY)
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text("Island ferry returns after repairs")

    check(page, "x" * (SMALL_LIMIT + 1))
    expect(page.get_by_role("alert")).to_contain_text("record too large")
    expect(headline(page)).to_have_count(0)


@slow
def test_the_result_fits_a_phone(visit, service):
    page = visit(service)
    page.set_viewport_size({"width": 360, "height": 740})
    check(page, raw_record(url=f"https://www.islandcourier.example/{'x' * 200}"))
    expect(headline(page)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@slow
def test_swagger_ui_lists_every_route_and_can_try_one(visit, service):
    page = visit(service, "/docs")
    paths = service.get("/openapi.json").body["paths"]
    expect(page.locator(".opblock")).to_have_count(len(paths))

    page.locator('[data-path="/v1/articles"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    answer = page.locator(".live-responses-table")
    expect(answer).to_contain_text('"headline": "Island ferry returns after repairs"')
    expect(page.locator(".errors-wrapper")).to_have_count(0)


@slow
def test_topics_and_keyphrases_are_shown_and_are_those_of_a_run(visit):
    settings = Settings(topics=LABELS, keyphrases=True)
    article = preprocess(story("sport"), settings).article

    with Service("--topics", ",".join(LABELS), "--keyphrases") as service:
        page = visit(service)
        check(page, story("sport"))

        expect(page.get_by_label("Topics").get_by_role("listitem")).to_have_text(
            [f"sport{article.topics[0].score:.0%}"]
        )
        expect(page.get_by_label("Keyphrases").locator("li > span:first-child")).to_have_text(
            [one.phrase for one in article.keyphrases]
        )


@slow
def test_a_fact_check_shows_its_claim_and_verdict(visit, service):
    review = {
        "@type": "ClaimReview",
        "claimReviewed": "The pier is shut <for good>.",
        "reviewRating": {"alternateName": "False", "ratingValue": 1, "bestRating": 5},
        "itemReviewed": {"author": "A forum", "datePublished": "2021-03-30"},
    }
    page = visit(service)
    check(page, f'{PAGE}<script type="application/ld+json">{json.dumps(review)}</script>')

    shown = page.get_by_role("region", name="Fact check").locator("li > *")
    expect(shown).to_have_text(
        ["The pier is shut <for good>.", "False (1 of 5)", "Claimed by A forum, 30 March 2021"]
    )
