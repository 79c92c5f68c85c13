"""One story in Chromium: the verdict, the timeline, and two versions side by side."""

from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.browser import choose
from tests.pipeline.analysis.stories.page.pages import (
    PHONE,
    fits_the_screen,
    found,
    opened,
    show,
    texts,
    written,
)
from tests.transforms.stories.reports import article, joined, part, report
from transforms.article import Evidence
from transforms.stories.first import Reason

pytestmark = pytest.mark.slow

FERRY = report("ferry")
MARKUP = "</script><img src=x onerror=alert(1)><!--"


def test_the_verdict_says_why_one_is_first_or_why_nothing_tells(browser, tmp_path):
    def story(name, *members):
        return found(
            *(article(f"{who}-{name}", FERRY, date, **more) for who, date, more in members)
        )

    cites = {"links": ("https://wire.example/news/wire-link-101",)}
    verdicts = [
        (
            story(
                "time", ("wire", "2024-03-05T09:10+01:00", {}), ("post", "2024-03-05T10:30Z", {})
            ),
            [
                "wire.example was first.",
                "It has the earliest date. Its article is dated 5 Mar 2024, 09:10 UTC+01:00."
                " Next is post.example (5 Mar 2024, 10:30 UTC).",
            ],
        ),
        (
            story("link", ("wire", "2024-03-07", {}), ("post", "2024-03-05", cites)),
            [
                "wire.example was first.",
                "Another outlet links to its article as the source."
                " Its article is dated 7 Mar 2024.",
                "post.example credits it.",
                "post.example (5 Mar 2024) has an earlier date. That counts for less"
                " here, since a page can bear the date of its last update.",
            ],
        ),
        (
            story(
                "most", ("wire", "2024-03-05", {}), ("post", "2024-03-08", {}), ("star", None, {})
            ),
            [
                "wire.example was probably first.",
                "It has the earliest date among the outlets whose date is known."
                " Its article is dated 5 Mar 2024. Next is post.example (8 Mar 2024).",
                "star.example has no sure date, and could be earlier.",
            ],
        ),
        (
            story("level", ("wire", "2024-03-05T09:10", {}), ("post", "2024-03", {})),
            [
                "The evidence does not tell who was first.",
                "The dates of post.example (Mar 2024) and wire.example (5 Mar 2024, 09:10)"
                " are too close to put in order, as they are stated.",
                "No link or credit settles it.",
            ],
        ),
        (
            story("none", ("wire", None, {"organizations": ("Reuters",)}), ("post", None, {})),
            [
                "The evidence does not tell who was first.",
                "No outlet has a sure date, and no link or credit settles it.",
                "wire.example credits Reuters, so the text may have begun at that agency.",
            ],
        ),
        (
            story("own", ("wire", "2024-03-05", {}), ("wire-amp", "2024-03-06", {})),
            [
                "All these articles are from wire.example.",
                "The earliest version is dated 5 Mar 2024.",
            ],
        ),
        (
            found(
                article(
                    "reuters-a",
                    f"(Reuters) {FERRY}",
                    "2024-03-06",
                    publisher="Reuters",
                    url="https://www.reuters.com/world/ferry-101",
                ),
                article("post-a", FERRY, "2024-03-05"),
            ),
            [
                "Reuters was probably first.",
                "It is a news agency, and other outlets usually take their text from an agency."
                " Its article is dated 6 Mar 2024.",
                "post.example (5 Mar 2024) has an earlier date. That counts for less"
                " here, since a page can bear the date of its last update.",
            ],
        ),
        (
            found(
                article("wire-teaser", part(FERRY, 0, 3), "2024-03-04"),
                article("wire-whole", FERRY, "2024-03-06"),
                article("post-a", FERRY, "2024-03-05"),
            ),
            [
                "wire.example was first.",
                "Its date is that of an earlier version of its article: 4 Mar 2024.",
            ],
        ),
    ]

    with opened(browser, written(tmp_path, [one for one, _ in verdicts])) as page:
        for one, lines in verdicts:
            show(page, one)
            assert texts(page, ".verdict p") == lines
        assert set(page.evaluate("Object.keys(REASONS)")) >= set(get_args(Reason))


def test_the_timeline_shows_each_date_as_it_was_stated_and_the_undated_apart(browser, tmp_path):
    read = {"datePublished": Evidence("json_ld", 0.95)}
    story = found(
        article("wire-a", FERRY, "2024-03-05T23:10:07-05:00", evidence=read),
        article("page-a", f"(wire.example) {FERRY}", "2024-03-05"),
        article("mail-a", FERRY, "2024-03-06T07:30:07+01:00"),
        article("post-a", FERRY, "2024-03-08"),
        article("star-a", FERRY, "2024-04"),
        article("week-a", FERRY, "2025", publish_date_estimated=True),
        article("blog-a", FERRY, date_created="2024-05-01T08:00:00+00:00"),
    )
    far_east = {"viewport": {"width": 1300, "height": 800}, "timezone_id": "Pacific/Auckland"}

    with opened(browser, written(tmp_path, [story]), far_east) as page:
        show(page, story)
        assert texts(page, "[aria-label='With a date'] .when") == [
            "5 Mar 2024 23:10:07 UTC−05:00 Date from: Structured data",
            "5 Mar 2024 no time given",
            "6 Mar 2024 07:30:07 UTC+01:00 2 h 20 min after the first",
            "8 Mar 2024 no time given 3 days after the first",
            "Apr 2024 no day given after the first",
            "2025 an estimate only the year given",
        ]
        assert texts(page, "[aria-label='With no date'] .when") == [
            "No date crawled 1 May 2024, 08:00 UTC"
        ]
        dot, *_, month, year = (one.bounding_box() for one in page.locator(".lane i").all())
        assert dot["x"] < month["x"] < year["x"]
        assert year["width"] / month["width"] == pytest.approx(365 / 30, rel=0.01)


def test_any_two_versions_stand_level_with_whole_shared_words_marked(browser, tmp_path):
    before, after = "The harbour board said on Monday that the crossing is", "for all heavy lorries"
    end = "metres from the quay at Kirkness"
    own, more = report("own", 2), report("more", 1)
    story = found(
        article(
            "wire-a",
            joined(f"😀𠮷 {before} legal {after} 1000 {end}", part(FERRY, 0, 1)),
            "2024-03-05",
        ),
        article("post-a", joined(own, f"{before} illegal {after} 10000 {end}", more), "2024-03-06"),
        article("star-a", joined(part(FERRY, 0, 1), "Photo by us", more), "2024-03-07"),
    )

    with opened(browser, written(tmp_path, [story])) as page:
        show(page, story)
        assert texts(page, ".left mark") == texts(page, ".right mark") == [before, after, end]
        left, right = (page.locator(f".{side} mark").first for side in ("left", "right"))
        assert left.bounding_box()["y"] == pytest.approx(right.bounding_box()["y"], abs=6)

        choose(page.get_by_label("Right"), "2")
        choose(page.get_by_label("Left"), "1")
        page.reload()
        assert texts(page, ".names b") == ["post.example", "star.example"]
        assert texts(page, ".passages mark") == [more[:-1], more[:-1]]


@pytest.mark.parametrize(
    ("script", "direction"),
    [
        ({"letters": "ابپتجدرسشعفقکگلمنو"}, "rtl"),
        ({"letters": "港船島渡市長議会週月曜再開修理", "space": ""}, "ltr"),
    ],
)
def test_other_scripts_run_their_own_way_on_a_phone(browser, tmp_path, script, direction):
    text, own = report("ferry", 2, **script), report("own", 1, **script)
    story = found(
        article("wire-a", f"(AFP) {text}", "2024-03-05", language="xx"),
        article("post-a", joined(text, own), "2024-03-06"),
    )

    with opened(browser, written(tmp_path, [story]), PHONE) as page:
        page.locator(".stories a").tap()
        page.get_by_role("link", name="Compare post.example").tap()
        expect(page.locator("#compare-title")).to_be_in_viewport()
        assert "".join(texts(page, ".right mark")) == text.replace("\n", "")[:-1]
        opening = page.locator(".left:lang(xx) p").first
        expect(opening).to_have_css("direction", direction)
        assert opening.bounding_box()["x"] < page.locator(".right").first.bounding_box()["x"]
        assert fits_the_screen(page)


def test_what_articles_say_stays_text_and_only_web_addresses_are_links(browser, tmp_path):
    said = {"headline": MARKUP, "publisher": MARKUP + "w" * 200, "identifier": MARKUP}
    quoting = 'https://post.example/a"onclick="alert(1)'
    story = found(
        article("wire-a", joined(MARKUP, FERRY), "2024-03-05", **said),
        article("post-a", FERRY, "2024-03-06", url=quoting),
        article("star-a", FERRY, "2024-03-07", url="javascript:alert(1)//https://star.example/"),
        article("week-a", None, MARKUP, url="data:text/html,<b>"),
    )

    with opened(browser, written(tmp_path, [story]), PHONE) as page:
        assert texts(page, ".stories a") == [MARKUP]
        assert fits_the_screen(page)
        page.locator(".stories a").tap()
        assert texts(page, ".left p")[0] == texts(page, "#story-title")[0] == MARKUP
        links = page.locator("a:not([href^='#'])").all()
        assert {link.get_attribute("href") for link in links} == {story.articles[0].url, quoting}
        assert fits_the_screen(page)
        page.get_by_role("link", name="Outlets").tap()
        assert texts(page, "#first-ranking a") == [said["publisher"]]
        assert fits_the_screen(page)
        assert page.locator("img").count() == 0
