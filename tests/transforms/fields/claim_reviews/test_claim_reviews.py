"""Claim reviews, through the whole chain."""

import json

import pytest
from msgspec.structs import replace

from tests.samples import BODY
from transforms.article import ClaimReview, Evidence
from transforms.chain import preprocess
from transforms.fields.claim_reviews.from_html import MAX_REVIEWS
from transforms.settings import Settings

SITE = "https://www.quaycheck.example"
URL = f"{SITE}/checks/ferry-not-shut"
HEADLINE = "No, the island ferry has not been shut for good"
CLAIM = "The ferry is shut for good."
POST = "https://forum.example/threads/81"
PLAIN = ClaimReview(CLAIM, "False")
WHOLE = ClaimReview(CLAIM, "False", 1, 5, 1, "A post on a forum", "2021-03-30", (POST,))
SUBJECTS = ["pier", "lido", "tram", "market", "school", "library", "bridge", "harbour"]


def review(**properties):
    rating = {"@type": "Rating", "alternateName": "False"}
    return {"@type": "ClaimReview", "claimReviewed": CLAIM, "reviewRating": rating} | properties


def script(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def item(claim=CLAIM, more="", tag="div"):
    return (
        f'<{tag} itemscope itemtype="http://schema.org/ClaimReview">{more}'
        f'<meta itemprop="claimReviewed" content="{claim}">'
        '<span itemprop="reviewRating" itemscope><b itemprop="alternateName">False</b></span>'
        f"</{tag}>"
    )


def title_link(subject):
    return f'<h3><a href="/checks/{subject}-sold">Has the old {subject} been sold abroad?</a></h3>'


def checked(head="", after="", text=BODY, headline=HEADLINE, url=URL, **fields):
    html = f"<title>{headline}</title>{head}<article><h1>{headline}</h1><p>{text}</article>{after}"
    return preprocess({"url": url, "html": html} | fields, Settings(explain=True))


def reviews(*arguments, **options):
    return checked(*arguments, **options).article.claim_reviews


RATING = {"ratingValue": "1", "bestRating": 5, "worstRating": "1", "alternateName": "False"}
REVIEWED = {
    "@type": "Claim",
    "author": {"@type": "Person", "name": "A post on a forum "},
    "datePublished": "2021-03-30",
    "appearance": [{"url": POST}, POST, {"url": ""}, "a leaflet", URL, "javascript://x"],
}
MICRODATA = f"""<div itemscope itemtype="https://schema.org/ClaimReview" itemref="verdict">
<span itemprop="author" itemscope><span itemprop="name">Quay Check</span></span>
<p itemprop="claimReviewed">The ferry is <em>shut</em><br>for good.</p>
<div itemprop="itemReviewed" itemscope itemtype="https://schema.org/Claim">
<p itemprop="author" itemscope><a itemprop="name" href="/who/forum">A post on a forum</a></p>
<time itemprop="datePublished" datetime="2021-03-30">Tuesday</time>
<a itemprop="firstAppearance" href="{POST}">here</a></div></div>
<div id="verdict" itemprop="reviewRating" itemscope hidden>
<img itemprop="alternateName" alt="False">
<meta itemprop="ratingValue" content="1"><data itemprop="bestRating" value="5">five</data>
<span itemprop="worstRating">1</span></div>"""


@pytest.mark.parametrize(
    "markup",
    [
        script(review(url=URL, reviewRating=RATING, itemReviewed=REVIEWED)),
        script([review(reviewRating=[RATING], itemReviewed=[REVIEWED], **{"@type": ["Review"]})]),
        script(
            {"@type": "WebPage", "mainEntity": review(reviewRating=RATING, itemReviewed=REVIEWED)}
        ),
        script(
            {
                "@graph": [
                    review(reviewRating={"@id": "#rating"}, itemReviewed={"@id": "#claim"}),
                    RATING | {"@id": "#rating", "@type": "Rating"},
                    REVIEWED | {"@id": "#claim"},
                ]
            }
        ),
        MICRODATA,
        script(review(claimReviewed=CLAIM)) + MICRODATA,
    ],
    ids=["plain", "lists", "nested", "graph", "microdata", "both"],
)
def test_each_form_of_markup_gives_the_same_review(markup):
    assert reviews(after=markup) == (WHOLE,)


def test_the_evidence_names_the_kind_of_markup():
    assert checked(after=item()).article.evidence["claimReviews"] == Evidence("microdata", 0.95)
    assert "claimReviews" not in checked().article.evidence


@pytest.mark.parametrize(
    ("rating", "expected"),
    [
        ("Misleading", ("Misleading", None, None, None)),
        (2, (None, 2, None, None)),
        ({"name": "Half true", "ratingValue": "2,5"}, ("Half true", 2.5, None, None)),
        ({"ratingValue": "Falso", "bestRating": "Cierto"}, ("Falso", None, None, None)),
        ({"ratingValue": "6 / 10"}, (None, 6, 10, None)),
        ({"ratingValue": "60%"}, (None, 60, 100, None)),
        ({"ratingValue": 0, "worstRating": 0, "bestRating": ""}, (None, 0, None, 0)),
        ({"alternateName": False}, ("False", None, None, None)),
        (RATING | {"ratingValue": -1}, ("False", None, 5, 1)),
        (RATING | {"ratingValue": -1, "worstRating": -2}, ("False", -1, 5, -2)),
        (RATING | dict.fromkeys(list(RATING)[:3], "-1"), ("False", None, None, None)),
        ({"ratingValue": 1e300, "alternateName": "False"}, ("False", None, None, None)),
    ],
)
def test_a_rating_is_a_word_or_a_number_or_both(rating, expected):
    assert reviews(script(review(reviewRating=rating))) == (ClaimReview(CLAIM, *expected),)


def test_several_claims_keep_their_order_and_an_empty_template_is_none():
    second = review(claimReviewed="<p>Fares &amp; fees double.</p>", url=f"{URL}#fares")
    empty = review(claimReviewed="", reviewRating={"alternateName": "", "ratingValue": 1})
    found = reviews(script([review(url=URL), empty, second]))
    assert found == (PLAIN, replace(PLAIN, claim="Fares & fees double."))


@pytest.mark.parametrize(
    ("same_as", "urls"),
    [(POST, (POST,)), ("https://forum.example/nora", ()), ("https://en.wiki.example/wiki/N", ())],
)
def test_older_markup_gives_the_post_as_its_authors_address(same_as, urls):
    work = {"@type": "CreativeWork", "author": {"name": "Nora", "sameAs": same_as}}
    found = reviews(script(review(itemReviewed=work)))
    assert found == (replace(PLAIN, claimant="Nora", claim_urls=urls),)


@pytest.mark.parametrize(
    "address",
    [
        "/checks/ferry-not-shut/",
        "http://quaycheck.example/checks/ferry-not-shut?ref=x",
        f"{URL}/amp",
    ],
)
def test_another_spelling_of_the_address_is_the_page_itself(address):
    other = review(claimReviewed="The pier is sold.", url=f"{SITE}/checks/pier-sold")
    assert reviews(script([other, review(url=address)])) == (PLAIN,)


@pytest.mark.parametrize("address", [f"{SITE}/?p=81", f"{SITE}/", "https://wire.example/a-copy"])
def test_a_short_or_old_address_loses_no_review(address):
    assert reviews(script(review(url=address)), f'<a href="{SITE}/">Home</a>') == (PLAIN,)


def test_an_archives_copy_keeps_its_review():
    markup = script(
        [review(url=URL), review(claimReviewed="Sold.", url=f"{SITE}/checks/pier-sold")]
    )
    assert reviews(markup, url=f"https://web.archive.org/web/20210401000000/{URL}") == (PLAIN,)


def test_a_page_that_links_to_its_short_address_is_known_by_its_headline():
    markup = script(review(url=f"{SITE}/?p=81", name=HEADLINE))
    assert reviews(markup, f'<a href="{SITE}/?p=81">Share</a>') == (PLAIN,)


@pytest.mark.parametrize(
    "teaser",
    [
        item("It is sold.", title_link("pier")),
        f'<a href="/checks/pier-sold">{item("It is sold.")}</a>',
        item("It is sold.", '<link itemprop="url" href="/checks/pier-sold">') + title_link("pier"),
        script(review(claimReviewed="It is sold.", url="/checks/pier-sold")) + title_link("pier"),
        script(
            {
                "@type": "ItemList",
                "itemListElement": [review(claimReviewed="It is sold.", url="/checks/pier-sold")],
            }
        ),
    ],
)
def test_a_recommended_fact_check_is_not_the_pages_own(teaser):
    record = checked(after=f"<aside>{teaser}</aside>")
    assert record.article.claim_reviews == ()
    notes = [(one.value, one.why) for one in record.notes if one.field == "claimReviews"]
    assert notes == [("False: It is sold.", f"it belongs to {SITE}/checks/pier-sold")]
    assert reviews(script(review()), f"<aside>{teaser}</aside>") == (PLAIN,)


@pytest.mark.parametrize(
    "entry",
    [
        lambda subject: item(f"The {subject} is sold.", title_link(subject)),
        lambda subject: (
            script(review(claimReviewed=f"The {subject} is sold.")) + title_link(subject)
        ),
    ],
)
def test_a_list_of_fact_checks_is_an_index_page(entry):
    html = f"<title>Checks</title><main><h1>Checks</h1>{''.join(map(entry, SUBJECTS))}</main>"
    record = preprocess({"url": f"{SITE}/checks/", "html": html})
    assert (record.verdict.reason, record.article.claim_reviews) == ("index_page", ())


@pytest.mark.parametrize(
    ("headline", "text", "body"),
    [
        ("Ferry", "False.", "False."),
        ("Ferry", "", None),
        (
            "Page not found",
            "False. The ferry's page was not found.",
            "False. The ferry's page was not found.",
        ),
        (HEADLINE, "Please enable JavaScript to view this page.", None),
    ],
)
def test_a_fact_check_with_little_or_no_text_is_kept(headline, text, body):
    record = checked(script(review(url=URL)), headline=headline, text=text)
    assert record.verdict is None
    assert (record.article.claim_reviews, record.article.article_body) == ((PLAIN,), body)


def test_a_short_fact_check_above_teasers_is_no_index_page():
    teasers = "".join(map(title_link, SUBJECTS))
    assert checked("", teasers, "False.", "Ferry").verdict.reason == "index_page"
    assert checked(script(review(url=URL)), teasers, "False.", "Ferry").verdict is None


def test_an_error_page_is_discarded_whatever_its_markup():
    record = checked(script(review()), text="Gone.", headline="Not found", http_status=404)
    assert record.verdict.reason == "error_page"


@pytest.mark.parametrize("odd", [None, True, 3, [], [[]], {}, {"@id": []}, [{"name": {"name": 1}}]])
def test_values_of_any_type_do_not_fail_the_record(odd):
    reviewed = dict.fromkeys(["@type", "author", "appearance", "url", "datePublished"], odd)
    markup = [
        review(**dict.fromkeys(["itemReviewed", "url", "name", "mainEntityOfPage"], odd)),
        review(itemReviewed=reviewed, reviewRating=odd),
    ]
    record = checked(script(markup))
    assert (record.verdict, record.article.claim_reviews[0].claim) == (None, CLAIM)


def test_items_that_refer_to_each_other_or_nest_without_end_are_bounded():
    circle = '<p id="a" itemprop="itemReviewed author" itemscope itemref="a b"></p>'
    markup = item(more=circle + circle.replace('id="a"', 'id="b"'))
    assert reviews(after=markup) == (PLAIN,)
    many = script([review(claimReviewed=f"Claim {n}") for n in range(MAX_REVIEWS + 5)])
    assert len(reviews(many)) == MAX_REVIEWS


def test_sound_text_keeps_its_code_points_and_damaged_text_is_mended():
    stated = ["Cafe\u0301s are\u200b shut.", "CafÃ©s\x00 are  open."]
    found = reviews(script([review(claimReviewed=text) for text in stated]))
    assert [one.claim for one in found] == [stated[0], "Cafés are open."]
