from pipeline.output.explanation import explanation
from tests.samples import raw_record, through
from transforms.article import ClaimReview, Entity


def test_each_review_and_each_entity_has_a_line():
    record = through(raw_record()).with_article(
        entities=(Entity("Helen Marrack", "person", ("Helen Marrack", "Marrack"), 4),),
        claim_reviews=(
            ClaimReview("The ferry is shut.", "False", 1.0, 5.0, 1.0, "A forum", "2021-03-30"),
            ClaimReview("Fares\x1b[2J double.", None, 2.5),
        ),
    )

    assert explanation(record).splitlines()[-5:] == [
        "entities: 1",
        "    Helen Marrack  [person] ×4, also as Marrack",
        "claimReviews: 2",
        "    False (1 of 5): “The ferry is shut.” (A forum, 2021-03-30)",
        "    2.5: “Fares [2J double.”",
    ]
