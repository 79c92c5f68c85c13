from tests.commands import ROOT, newsprep


def test_each_field_shows_its_source_and_its_candidates():
    lines = newsprep("explain", ROOT / "examples/lighthouse.html").stdout.splitlines()

    assert lines[0].endswith("lighthouse.html: an article")
    for field, value in [
        ("headline", "Lighthouse keeper's cottage to become a hostel"),
        ("authors", "Imogen Treloar"),
        ("publisher", "The Harbour Gazette"),
        ("datePublished", "2024-03-09T07:45:00+00:00"),
    ]:
        [at] = [n for n, line in enumerate(lines) if line.startswith(f"{field}: {value}  (")]
        assert lines[at + 1].startswith("    + ")


def test_a_record_is_chosen_by_identifier_or_number():
    records = ROOT / "examples/records.jsonl"

    by_name = newsprep("explain", records, "--record", "timeout").stdout

    assert "line 7: discarded as crawler_error: status 503" in by_name
    assert newsprep("explain", records, "--record", "7").stdout == by_name
    assert str(newsprep("explain", records, "--record", "8").exception).endswith("has no record 8")
