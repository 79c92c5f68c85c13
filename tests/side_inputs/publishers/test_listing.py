import pickle

import pytest

from side_inputs.publishers.files import load_publishers
from side_inputs.publishers.listing import Publisher, PublisherList

POST = Publisher("Harbour Post", ("harbourpost.com", "xn--hafenbltter-r8a.de"), "GB")
SPORT = Publisher("Harbour Sport", ("sport.harbourpost.com",), "GB")
HOST = Publisher("WordPress", ("wordpress.com",), "US")
BLOG = Publisher("Quiet River", ("quietriver.wordpress.com",))
LIST = PublisherList((POST, SPORT, HOST, BLOG))


@pytest.mark.parametrize(
    ("host", "outlet"),
    [
        ("www.harbourpost.com", POST),
        ("m.sport.harbourpost.com", SPORT),
        ("hafenblätter.de", POST),
        ("quietriver.wordpress.com", BLOG),
        ("loudriver.wordpress.com", None),
        ("notharbourpost.com", None),
        ("harbourpost.com.example.net", None),
        ("192.0.2.1", None),
        ("", None),
    ],
)
def test_a_host_belongs_to_the_longest_listed_domain(host, outlet):
    assert LIST.find(host) == outlet


def test_an_empty_list_is_true_so_that_it_is_not_taken_for_a_missing_one():
    assert bool(PublisherList()) is True


def test_a_pickled_list_leaves_its_index_behind_and_finds_the_one_already_built():
    publishers = load_publishers()
    cold = pickle.dumps(PublisherList(publishers.publishers))
    first, second = pickle.loads(cold), pickle.loads(cold)
    assert first == publishers
    assert first.by_domain is second.by_domain
    assert pickle.dumps(first) == cold
