from collections import Counter

from prometheus_client.parser import text_string_to_metric_families

from tests.samples import raw_record


def samples(service):
    families = text_string_to_metric_families(service.get("/metrics").body)
    return Counter(
        {
            (sample.name, *sample.labels.values()): sample.value
            for family in families
            for sample in family.samples
            if sample.name.startswith("newsprep") and sample.name.endswith(("_total", "_state"))
        }
    )


def test_requests_and_records_are_counted_by_what_became_of_them(service):
    samples(service)
    before = samples(service)
    service.post("/v1/articles", [raw_record(), raw_record(), {"status": 500}])
    service.post("/v1/articles", b"{")
    service.get("/made-up-path")

    assert samples(service) - before == {
        ("newsprep_requests_total", "/metrics", "200"): 1,
        ("newsprep_requests_total", "/v1/articles", "200"): 1,
        ("newsprep_requests_total", "/v1/articles", "400"): 1,
        ("newsprep_requests_total", "other", "404"): 1,
        ("newsprep_records_total", "articles"): 2,
        ("newsprep_records_total", "discarded"): 1,
        ("newsprep_records_total", "failed"): 1,
        ("newsprep_discards_total", "crawler_error"): 1,
        ("newsprep_failures_total", "decode"): 1,
    }
    assert before["newsprep_stream_state", "stopped"] == 1
