"""The namespaces of Beam's counters, and hints: what a stage tells the user once, at the end."""

COUNTER_NAMESPACE = "newsprep"
HINT_NAMESPACE = "newsprep_hints"
# Its one counter has the records of workers that ran the source, for want of a compiled build.
UNCOMPILED_NAMESPACE = "newsprep_uncompiled"


def count_hint(sentence: str) -> None:
    """Count one more record to which a sentence applies. Outside Beam, nothing happens.

    Each distinct sentence is a counter, so it must not quote a record.
    """
    # Commands read the namespaces before they need Beam, which is slow to import.
    from apache_beam.metrics.metric import Metrics

    Metrics.counter(HINT_NAMESPACE, sentence).inc()
