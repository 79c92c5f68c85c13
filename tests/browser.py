"""The ``browser`` fixture: Playwright, driving the Chromium on the PATH."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Generous, for a loaded machine.
PATIENCE_MS = 60_000
# For ``browser.new_context``.
DESKTOP = {"viewport": {"width": 1400, "height": 850}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH: install it, as with apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    arguments = [
        # No name resolves, so the browser itself reaches nothing but the tests' servers.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        # WebGL on a machine with no graphics card.
        "--enable-unsafe-swiftshader",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@contextlib.contextmanager
def opened_file(browser, path, device, fragment=""):
    """Open a page that stands alone. The test fails on any request, dialog or error."""
    faults, address = [], Path(path).resolve().as_uri()
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda one: one.url.startswith(address) or faults.append(one.url))
        page.goto(address + fragment)
        yield page
    assert faults == []


def type_into(field, text):
    """Replace a field's text key by key. Playwright's own way sets it, and skips our handlers."""
    field.press("ControlOrMeta+A")
    field.press_sequentially(text)


def choose(menu, option):
    """Pick a ``select``'s option, by its value or its index, with the keyboard."""
    values = [one.get_attribute("value") for one in menu.locator("option").all()]
    index = option if isinstance(option, int) else values.index(option)
    for key in ("Home", *["ArrowDown"] * index):
        menu.press(key)


def drag_fingers(page, *strokes, steps=4):
    """Move fingers at once, each from one point of the window to another. Playwright only taps."""
    session = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / steps, "y": y + (to_y - y) * step / steps}
            for finger, ((x, y), (to_x, to_y)) in enumerate(strokes)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def scrolls_sideways(page):
    """A phone widens its window to fit the page, so the width asked for is the measure."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
