import pytest

from transforms.article import Article
from transforms.enrich.keyphrases.terms import terms_of


def counts(text, word):
    terms = terms_of(Article(article_body=text, language="en"))
    return {term.phrase: term.mentions for term in terms if word in term.phrase}


def test_a_surname_counts_for_the_person_whom_the_article_is_about():
    text = (
        "Speaker Anna Weber opened the debate. Weber said that rents were too high. Her husband,"
        " Peter Weber, listened. Later Weber left, and the Weber campaign issued a statement"
        " signed by Anna K. Weber."
    )

    assert counts(text, "Weber") == {"Anna Weber": 5, "Peter Weber": 1, "Weber campaign": 1}


def test_a_surname_that_could_be_either_person_counts_for_neither():
    text = "Anna Weber met Peter Weber at the station. Nobody knows where Weber went then."

    assert counts(text, "Weber") == {"Anna Weber": 1, "Peter Weber": 1, "Weber": 1}


@pytest.mark.parametrize(
    ("longer", "word"),
    [("West Texas", "Texas"), ("Senate Democrats", "Democrats"), ("White House", "House")],
)
def test_the_last_word_of_another_kind_of_name_is_no_surname(longer, word):
    text = f"The bill is bad for {longer}, she said. It is good for {word}, he replied."

    assert counts(text, word) == {longer: 1, word: 1}
