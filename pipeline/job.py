"""The whole job, for any source and any sink."""

from dataclasses import dataclass
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import StandardOptions

from side_inputs.publishers.watched import WatchedPublishers
from transforms.graph import LoadPublishers, Preprocess
from transforms.settings import Settings


@dataclass(frozen=True)
class Job:
    """``source`` gives a PCollection of Message, and ``sink`` takes the three ``Results``."""

    source: Any
    sink: Any
    settings: Settings
    publisher_lists: tuple[str, ...] = ()


def build(pipeline: beam.Pipeline, job: Job) -> None:
    """Add the job to a pipeline."""
    publishers: Any
    if pipeline.options.view_as(StandardOptions).streaming:
        publishers = WatchedPublishers(job.publisher_lists)  # by value: see Preprocess
    else:
        publishers = pipeline | LoadPublishers(job.publisher_lists)
    results = pipeline | "Read" >> job.source | Preprocess(job.settings, publishers)
    results | "Write" >> job.sink
