"""The list, its search and the rankings in Chromium, by keyboard and by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser import choose, type_into
from tests.commands import newsprep
from tests.pipeline.analysis.stories.page.pages import (
    PHONE,
    drawn,
    fits_the_screen,
    found,
    opened,
    show,
    tab_to,
    texts,
    written,
)
from tests.transforms.stories.reports import article, report, write_run

pytestmark = pytest.mark.slow


def story(name, headline, *outlets, month=3, text="", **last):
    """The outlets publish on one day after another. ``last`` has fields of the last article."""
    body = f"{report(name, 2)} {text}"
    return found(
        *(
            article(
                f"{outlet}-{name}",
                body,
                f"2024-{month:02}-{day:02}",
                **{"headline": headline} | (last if day == len(outlets) else {}),
            )
            for day, outlet in enumerate(outlets, 1)
        )
    )


FERRY, STORM, VOTE, FAIR = "Ferry is back", "Tempête sur l'île", "ملك البحر", "Straße zum 부산항구"
STORIES = [
    story("ferry", FERRY, "wire", "post", "star", url="https://star.example/read?id=7"),
    story("storm", STORM, "wire", "post", month=5, text="No ferry sails till the wind drops."),
    story("vote", VOTE, "post", "star", month=1, text="بَحْرٌّ " * 60, organizations=("Reuters",)),
    story("fair", FAIR, "week", "week-amp", month=4),
]


def test_search_finds_words_outlets_addresses_and_passages(browser, tmp_path):
    with opened(browser, written(tmp_path, STORIES)) as page:
        assert texts(page, ".stories a") == [FERRY, STORM, VOTE, FAIR]
        page.keyboard.press("/")
        expect(field := page.get_by_label("Search")).to_be_focused()
        for typed, titles in {
            "ILE tempe": [STORM],
            "ferry": [FERRY, STORM],
            "ملک": [VOTE],
            "week.ex": [FAIR],
            "(.*": [],
        }.items():
            type_into(field, typed)
            assert texts(page, ".stories a") == titles, typed
        for pasted, titles in {
            "http://www.star.example/read?id=7&utm_id=1#top": [FERRY],
            "https://star.example/read?id=8": [],
            "https://wire.example/news/wire-storm-10": [],
            "STRASSE 항구": [FAIR],
            "بحر " * 39 + "ملك": [VOTE],  # every word is there, but the phrase fails at its end
            "“till the wind”": [STORM],
        }.items():
            field.press("ControlOrMeta+A")
            page.keyboard.insert_text(pasted)
            assert texts(page, ".stories a") == titles, pasted
        assert texts(page, ".stories mark") == ["till the wind"]

        page.go_back()  # all that typing is one step
        expect(field).to_have_value("")
        choose(page.get_by_label("Show"), "uncredited")
        choose(page.get_by_label("Order"), "newest")
        assert texts(page, ".stories a") == [STORM, FERRY]


def test_keys_alone_reach_a_comparison_and_back_and_reload_keep_the_place(browser, tmp_path):
    with opened(browser, written(tmp_path, STORIES)) as page:
        drawn(page)
        tab_to(page, page.get_by_label("Search"))
        page.keyboard.type("wire")
        expect(page.locator("#found")).to_contain_text("2 stories match.")
        tab_to(page, link := page.get_by_role("link", name=FERRY))
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=FERRY)).to_be_focused()
        tab_to(page, page.get_by_role("link", name="Compare star.example"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Side by side")).to_be_focused()

        page.reload()
        assert texts(page, ".names b") == ["wire.example", "star.example"]
        page.go_back()
        expect(page.locator(".names b")).to_have_text(["wire.example", "post.example"])
        page.go_back()
        expect(link).to_be_focused()
        expect(page.get_by_label("Search")).to_have_value("wire")

        page.goto(page.url + "&story=gone&page=-1&right=x")
        expect(page.locator("#story-title")).to_have_text("This page has no such story")


def test_outlets_are_ranked_and_each_leads_to_its_stories(browser, tmp_path):
    run = write_run(tmp_path / "run", [one for story in STORIES for one in story.articles])
    assert newsprep("stories", str(run), "-o", str(tmp_path / "out")).exit_code == 0

    with opened(browser, tmp_path / "out" / "stories.html", PHONE) as page:
        expect(page.locator("header")).to_contain_text("4 stories among 9 articles.")
        page.get_by_role("link", name="Outlets").tap()
        assert texts(page, "#first-ranking tbody tr") == [
            "1 wire.example 2 of 2 100%",
            "2 post.example 1 of 3 33%",
        ]
        assert texts(page, "#uncredited-ranking tbody tr") == [
            "1 post.example 2 of 2 100%",
            "2 star.example 1 of 2 50%",
        ]
        assert fits_the_screen(page)

        page.locator("#uncredited-ranking").get_by_role("link", name="star.example").tap()
        assert texts(page, ".stories a") == [FERRY]
        page.locator(".stories a").tap()
        assert texts(page, ".names b") == ["wire.example", "star.example"]


def test_long_lists_lead_on_and_the_page_says_what_it_leaves_out(browser, tmp_path):
    days = (f"2024-{1 + at // 28:02}-{1 + at % 28:02}" for at in range(70))
    text = report("big", 1)
    big = found(*(article(f"o{at}-big", f"{text} {at}", day) for at, day in enumerate(days)))
    small = [story(f"s{at}", f"Story {at}", "wire", "post") for at in range(99)]
    limits = {"reserve_members": 160, "reserve_text_chars": 12_000, "text_chars": 9000}
    path = written(tmp_path, [big, *small], listed_bytes=40_000, outlets=40, **limits)

    with opened(browser, path, PHONE) as page:
        drawn(page)
        page.get_by_role("link", name="Next").tap()
        titles = texts(page, ".stories a")
        listed = 50 + len(titles)
        assert titles == [f"Story {at}" for at in range(49, listed - 1)]
        notice = page.locator("#left-out")
        expect(notice).to_contain_text(
            f"{listed} largest stories, and not the other {100 - listed}"
        )
        expect(notice).to_contain_text("lack 10 articles")

        (last := page.locator(".stories a").last).tap()
        expect(page.locator("#texts")).to_contain_text("the texts of the largest stories only")
        page.go_back()
        expect(last).to_be_in_viewport()

        show(page, big)
        expect(page.locator("#timeline-note")).to_contain_text("earliest 60 of the story's 70")
        expect(page.locator("#texts")).to_contain_text("no room for the text of 55 of these")
        page.get_by_role("link", name="End").tap()
        assert texts(page, ".who b") == [f"o{at}.example" for at in range(50, 60)]
        type_into(page.get_by_label("Find in this story"), "o33")
        assert texts(page, ".who b") == ["o33.example"]
        choose(page.locator("#kind"), "credited")
        expect(page.locator("#timeline-note")).to_contain_text("0 articles match.")

        page.get_by_role("link", name="Outlets").tap()
        expect(page.locator("#outlets")).to_contain_text("leave out 32 outlets")
        assert texts(page, "#first-ranking tbody tr")[0] == "1 wire.example 99 of 99 100%"


def test_a_corpus_with_no_stories_says_so(browser, tmp_path):
    with opened(browser, written(tmp_path, [])) as page:
        assert texts(page, "#found") == ["No two articles share their text."]
