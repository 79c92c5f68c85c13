import pytest

from tests.transforms.stories.reports import article, joined, part, report
from transforms.stories.credits import agency_of, is_credited
from transforms.stories.story import is_copied_from_first, story_of

FERRY = report("ferry")


@pytest.mark.parametrize(
    ("site", "publisher", "said", "expected"),
    [
        ("wire.example", "The Harbour Wire", "So the Harbour Wire reported.", True),
        ("wire.example", "The Harbour Wire", "Source: HARBOUR WIRE", True),
        ("wire.example", "The Post-Wire", "It first appeared in the Post Wire.", True),
        ("wire.example", None, "Read it at wire.example today.", True),
        ("wire.example", "Harbour Wire", "The Harbour Wireless is shut.", False),
        ("apnews.com", None, "She told the AP so.", True),
        ("apnews.com", None, "The MAP was wrong.", False),
        ("news.cn", None, "据新华社报道", True),
        ("time.example", "Time", "She told Time so.", True),
        ("time.example", "Time", "Time will tell.", False),
    ],
)
def test_a_copy_is_credited_if_it_names_the_first(site, publisher, said, expected):
    source = article("a", FERRY, url=f"https://{site}/ferry", publisher=publisher)

    assert is_credited(article("post", joined(FERRY, said, FERRY)), source) is expected


@pytest.mark.parametrize(("site", "expected"), [("www.wire.example", True), ("b.example", False)])
def test_or_links_to_its_site(site, expected):
    copy = article("post", FERRY, links=(f"https://{site}/",))

    assert is_credited(copy, article("wire", FERRY)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"A caption.\n\nOSLO, March 5 (AP) — {FERRY}", "Associated Press"),
        (f"{FERRY} (dpa/mk)", "Deutsche Presse-Agentur"),
        (f"{FERRY}\n\n— AFP", "Agence France-Presse"),
        (f"新华社北京3月5日电 {FERRY}", "Xinhua"),
        (f"The ferry. (Ann Lee/Reuters)\n\n{FERRY}", None),
        (f"{part(FERRY, 0, 1)} She told Reuters (AP) so. {FERRY}", None),
    ],
    ids=range(6),
)
def test_an_agency_is_named_in_a_dateline_or_a_sign_off(text, expected):
    assert agency_of(article("post", text)) == expected


def test_a_paper_that_credits_an_agency_has_not_copied_another_paper():
    story, order = story_of(
        [
            article("silent", joined(part(FERRY, 0, 6), report("own", 2)), "2024-03-07"),
            article("second", f"OSLO (AP) - {FERRY}", "2024-03-06"),
            article("first", f"OSLO (AP) - {FERRY}", "2024-03-05"),
        ]
    )

    assert order == [2, 1, 0]
    assert [
        (m.relation, round(m.shared, 1), is_copied_from_first(story, m)) for m in story.members
    ] == [
        ("first", 1, False),
        ("copy", 1, False),
        ("copy", 0.7, True),
    ]
