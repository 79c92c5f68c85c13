from pipeline.output.terminal import joined_hints

REST = "have no topics, as m does not know it: give another"


def test_hints_that_differ_only_in_language_are_one():
    hints = {f"Articles in l{n:02} {REST}": n for n in range(1, 36)}
    hints |= {"Articles in de have no entities": 2, "Records with no text": 3}

    assert joined_hints(hints) == {
        "Articles in l35, l34, l33, l32, l31, l30, l29, l28 and 27 more languages have no topics, "
        "as m does not know them: give another": 630,
        "Articles in de have no entities": 2,
        "Records with no text": 3,
    }
