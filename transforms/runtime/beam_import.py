"""Imports Beam without its warning about BigQuery, which newsprep does not use.

Beam gives that to the root logger, which would then also set up the user's logging for them.
"""

import logging


def _is_of_use(record: logging.LogRecord) -> bool:
    return "apitools not found" not in str(record.msg)


_placeholder = logging.NullHandler()
logging.root.addHandler(_placeholder)
logging.root.addFilter(_is_of_use)
try:
    import apache_beam as beam
    from apache_beam.metrics.metric import Metrics
finally:
    logging.root.removeFilter(_is_of_use)
    logging.root.removeHandler(_placeholder)

__all__ = ["Metrics", "beam"]
