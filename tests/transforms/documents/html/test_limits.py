import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import through
from tests.transforms.fields.made_pages import TEXT, extracted, story
from transforms.documents.html import limits
from transforms.fields.page_stage import ExtractPage
from transforms.message import Capture, Message
from transforms.record import Failure

TOO_DEEP = "the page nests its tags too deeply (the limit is 2,000)"
SOUP = (
    "<p>|</p>|<h1>|</h1>|<h2>|<li>|<ol start=x>|<table><td>|<td>|<pre>|<br>|<a href='//['>|</a>|"
    "<a href=/x>|<span class=kicker>|<span hidden>|</span>|<img srcset=', 1x,'>|<blockquote>|<b>|"
    "<title>|</title>|<frameset>|<template>|<video>|<x-y>|</div>|<div>|<button>| - |: |&shy;| |"
    "Ferry|The ferry sails on Monday, they said. |渡轮"
)


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * 100_000, TOO_DEEP),
        ("<div>" * 3000 + "</div>" * 3000, TOO_DEEP),
        ("<ul><li>" * 50_000, TOO_DEEP),
        ("".join(f"<p><font color={n}>x</p>" for n in range(9000)), TOO_DEEP),
        ("<p>a" * 130_000, "the page has over 120,000 elements"),
        ("<p>a" * 120_001, "the page has over 120,000 elements"),
        ("<p " + " ".join(f"a{n}=1" for n in range(9000)) + ">", "a tag has over 2,000 attributes"),
    ],
    ids=["unclosed", "closed", "lists", "reopened", "elements", "one too many", "attributes"],
)
def test_a_page_beyond_a_limit_fails_with_the_limit(html, cause):
    assert extracted(html).verdict == Failure("page", cause)


def test_a_binary_file_fails():
    message = Message(random.Random(1).randbytes(5000), capture=Capture("html"))
    verdict = through(message, ExtractPage).verdict
    assert verdict == Failure("page", "not an HTML page: the content is binary")


@pytest.mark.parametrize(
    "sloppy",
    [
        "<select>" + "<option>a" * 20_000 + "</select>",
        "<div hidden>" + "<div><span>x</div>" * 9000 + "</div>",
        "<script>" + "a<b && '<div>' + " * 20_000 + "</script>",
        "<img src='data:image/png;base64," + "A" * 100_000 + "'>",
    ],
    ids=["options", "unclosed spans", "script", "data"],
)
def test_a_large_or_sloppy_page_within_the_limits_is_read(sloppy):
    assert extracted(story(after=sloppy)).article.article_body == TEXT


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(SOUP.split("|")), max_size=30), st.sampled_from(["text", "markdown"])
)
def test_tag_soup_never_fails(pieces, body):
    assert extracted("".join(pieces), body=body, explain=True).outcome != "failed"


def test_comments_and_comparisons_spare_a_page_the_scan_of_every_tag(monkeypatch):
    monkeypatch.setattr(limits, "_check_nesting", scanned := mock.Mock())

    limits.check_page(b"<p>1 < 2<!-- --></p>" * limits.MAX_DEPTH)
    scanned.assert_not_called()
    limits.check_page(b"<div>" * (limits.MAX_DEPTH + 1))
    scanned.assert_called_once()
