"""Writes a page of made-up stories, and opens it."""

from pipeline.analysis.stories.found import Found
from pipeline.analysis.stories.page.limits import Limits
from pipeline.analysis.stories.page.write import write_page
from tests.browser import opened_file
from transforms.stories.story import story_of

DESKTOP = {"viewport": {"width": 1300, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def found(*articles):
    story, order = story_of(articles)
    return Found(story, [articles[at] for at in order])


def written(folder, stories, **limits):
    articles = sum(len(one.articles) for one in stories)
    with (folder / "stories.html").open("wb") as file:
        write_page(file, stories, articles, Limits(**limits))
    return folder / "stories.html"


def opened(browser, path, device=DESKTOP, view=""):
    return opened_file(browser, path, device, f"#{view}")


def show(page, story, more=""):
    """Go to a story's address, as a link from a colleague does."""
    page.goto(f"{page.url.partition('#')[0]}#story={story.story.identifier}{more}")
    drawn(page)


def drawn(page):
    page.wait_for_selector("body:not([aria-busy])")


def texts(page, selector):
    drawn(page)
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("node => node === document.activeElement"):
            return
    raise AssertionError(f"Tab does not reach {target}")


def fits_the_screen(page):
    drawn(page)
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
