"""The page and Swagger UI, in Chromium."""

import contextlib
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

    def open_page(service, path="/", **device):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **device)
        contexts.enter_context(context).set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        own = (f"{service.url}/", "data:", "blob:")
        page.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
        page.goto(service.url + path)
        return page

    with contextlib.ExitStack() as contexts:
        yield open_page
    assert faults == []


def check(page, pasted):
    """Put the text on the clipboard, and paste it with the keyboard."""
    text = pasted if isinstance(pasted, str) else json.dumps(pasted)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    for keys in ("ControlOrMeta+A", "ControlOrMeta+V"):
        page.get_by_label("Article").press(keys)
    page.get_by_role("button", name=re.compile("check", re.I)).click()


def choose_files(page, **texts):
    """By keyboard, from the first of the three ways."""
    page.get_by_role("radio", name="Files").check()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").press("Enter")
    files = [
        {"name": name, "mimeType": "", "buffer": one if isinstance(one, bytes) else one.encode()}
        for name, one in texts.items()
    ]
    chooser.value.set_files(files)


def shown(page, field):
    return page.locator(f"[data-field={field}]").locator(".value, .source")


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
        cells = page.locator(f"[data-field={field}]").locator(".value, .source, .confidence")
        expect(cells).to_have_text([value, WORDS["sources"][source], f"{confidence:.0%}"])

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

    expect(page.get_by_role("status")).to_have_text(
        "Checked 3 records of crawl.jsonl: 1 article, 1 discarded, 1 failed."
    )
    expect(headline(page)).to_have_text("Island ferry returns after repairs")
    choose(page.get_by_label("Record", exact=True), 1)
    expect(page.locator(".verdict")).to_contain_text(WORDS["reasons"]["empty"])
    choose(page.get_by_label("Record", exact=True), 2)
    expect(page.locator(".verdict")).to_contain_text("field 'title' must be text, not a number")
    expect(page.locator(".verdict")).to_contain_text("The record starts at line 3.")


@slow
def test_a_chosen_pdf_is_read(visit, service):
    page = visit(service)
    with page.context.new_page() as printer:
        printer.set_content(PAGE)
        pdf = printer.pdf()
    choose_files(page, pier=pdf)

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
def test_on_a_phone_a_tap_brings_the_result_into_view(visit, service):
    page = visit(service, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.get_by_role("radio", name="Fetch a page").tap()
    with MockServer({"*": reply(PAGE)}) as site:
        type_into(page.get_by_label("URL to fetch"), site.url("/" + "x" * 120))
        page.get_by_role("button", name="Fetch and check").tap()
        expect(headline(page)).to_be_in_viewport()
    page.locator("[data-field=headline] summary").tap()
    expect(page.locator("[data-field=headline] li").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@slow
def test_no_input_gets_anothers_address_and_none_is_lost(visit, service):
    page, text = visit(service), f"Ferry returns\n{BODY}"
    address, plan = page.get_by_label("Where it was published"), page.locator("#plan")
    type_into(address, "www.bbc.co.uk/news/ferry")
    check(page, text)
    expect(shown(page, "publisher").first).to_have_text("BBC")
    expect(shown(page, "headline")).to_have_text(["Ferry returns", "Guessed from the first line"])

    choose_files(page, one=PAGE, two=PAGE.replace("Pier", "Lido"))
    expect(page.get_by_role("status")).to_contain_text("2 records of 2 files: 2 articles")
    expect(shown(page, "publisher").first).to_have_text("Unknown")
    type_into(page.get_by_label("Where one was published"), "lemonde.fr/a")
    expect(plan).to_have_text("This checks 2 files. Nothing is fetched.")
    page.keyboard.press("Enter")
    expect(shown(page, "publisher").first).to_have_text("Le Monde")
    choose(page.get_by_label("Record", exact=True), 1)
    expect(headline(page)).to_have_text("Lido reopens")
    expect(shown(page, "publisher").first).to_have_text("Unknown")

    page.get_by_role("radio", name="Files").press("ArrowLeft")
    expect(page.get_by_label("Article")).to_have_value(text)
    page.get_by_label("Article").press("x")
    expect(plan).to_contain_text("as published at www.bbc.co.uk/news/ferry")
    check(page, PAGE)
    expect(headline(page)).to_have_text("Pier reopens")
    expect(address).to_have_value("")
    expect(shown(page, "publisher").first).to_have_text("Unknown")


@slow
def test_the_example_takes_a_typed_address_and_gives_the_users_text_back(visit, service):
    page = visit(service)
    page.keyboard.type("My notes")
    page.get_by_role("button", name="Try an example").press("Enter")
    expect(headline(page)).to_contain_text("Island ferry returns")
    type_into(page.get_by_label("Where it was published"), "not an address")
    page.keyboard.press("Enter")
    expect(page.locator("#plan")).to_have_text("“not an address” is not a web address.")
    type_into(page.get_by_label("Where it was published"), "lemonde.fr/a")
    page.keyboard.press("Enter")
    expect(shown(page, "publisher").first).to_have_text("Le Monde")

    page.get_by_role("button", name="Put my text back").press("Enter")
    expect(page.get_by_label("Article")).to_have_value("My notes")
    page.context.set_offline(True)
    page.get_by_role("button", name="Try an example").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the service did not answer")


@slow
def test_candidates_that_agree_say_so_in_plain_words(visit, service):
    marked = '{"@type": "NewsArticle", "datePublished": "2024-03-05", "author": "Ann Lee"}'
    dated = '<p class=byline>By Ann Lee</p><time datetime="2024-03-05T09:10">5 March 2024</time>'
    page = visit(service)
    html = PAGE.replace("</h1>", f"</h1>{dated}")
    check(page, f'{html}<script type="application/ld+json">{marked}</script>')

    expect(page.locator("[data-field=datePublished] .tag")).to_have_text(
        ["chosen", "agrees", "agrees"]
    )
    reasons = " ".join(page.locator(".candidates .why").all_text_contents())
    assert ("“Structured data”" in reasons, re.findall(r"\w+_\w+", reasons)) == (True, [])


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
def test_topics_keyphrases_and_entities_are_shown_and_are_those_of_a_run(visit):
    settings = Settings(topics=LABELS, keyphrases=True)
    article = preprocess(story("sport"), settings).article

    with Service("--topics", ",".join(LABELS), "--keyphrases", "--entities") as service:
        page = visit(service)
        check(page, story("sport"))

        expect(page.get_by_label("Topics").get_by_role("listitem")).to_have_text(
            [f"sport{article.topics[0].score:.0%}"]
        )
        expect(page.get_by_label("Keyphrases").locator("li > span:first-child")).to_have_text(
            [one.phrase for one in article.keyphrases]
        )

        text = f"{BODY} The mayor, Helen Marrack, thanked the crew. Marrack will sail on Monday."
        check(page, raw_record(text=text))
        people = page.locator("details", has=page.get_by_text("People (1)"))
        expect(people.locator("li > span")).to_have_text(["Helen Marrack", "×2", "Also as Marrack"])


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

    lines = page.get_by_role("region", name="Fact check").locator("li > *")
    expect(lines).to_have_text(
        ["The pier is shut <for good>.", "False (1 of 5)", "Claimed by A forum, 30 March 2021"]
    )
