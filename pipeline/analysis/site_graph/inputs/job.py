"""The Beam job: the links of pages in, a tally for each site out."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import apache_beam as beam
import msgspec

from pipeline.analysis.site_graph.inputs.pages import Tally, pages_in_articles, pages_in_links
from pipeline.corpus import Part
from pipeline.runners.bounded import run_bounded
from pipeline.runners.flink.options import Flink
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, joined, read_if_there, storage_of


class ReduceLinks(beam.PTransform):  # type: ignore[type-arg]
    """Turns parts of a corpus, and the paths of a crawl's links, into each site's Tally, as JSON.

    A page counts once, however many runs, crawls and rounds have it.
    """

    def expand(self, files: Any) -> Any:
        return (
            files
            | beam.FlatMap(_pages).with_output_types(tuple[int, bytes])
            | "By page" >> beam.GroupByKey()
            | beam.MapTuple(_one_page).with_output_types(tuple[str, bytes])
            | "By site" >> beam.GroupByKey()
            | beam.MapTuple(_one_site).with_output_types(bytes)
        )


def _pages(one: Part | str) -> Iterator[tuple[int, bytes]]:
    for key, tally in pages_in_articles(one) if isinstance(one, Part) else pages_in_links(one):
        yield key, msgspec.json.encode(tally)


def _one_page(_: int, copies: Iterable[bytes]) -> tuple[str, bytes]:
    tally = _sum(copies, is_same_page=True)
    return tally.site, msgspec.json.encode(tally)


def _one_site(_: str, pages: Iterable[bytes]) -> bytes:
    return msgspec.json.encode(_sum(pages, is_same_page=False))


def _sum(packed: Iterable[bytes], is_same_page: bool) -> Tally:
    tallies = (msgspec.json.decode(one, type=Tally) for one in packed)
    total = next(tallies)
    for tally in tallies:
        total.add(tally, is_same_page)
    return total


def _write(_: bytes, tallies: Iterable[bytes], path: str) -> None:
    with file_errors(f"write {path}"):
        storage_of(path).write(path, b"\n".join(tallies))


def site_tallies(files: Sequence[Part | str], folder: str, flink: Flink | None) -> list[Tally]:
    """Run the job. Its result comes back through ``folder``, which the workers must share."""
    path = joined(folder, f".{uuid.uuid4().hex}.tallies")

    def build(pipeline: beam.Pipeline) -> None:
        tallies = beam.pvalue.AsIter(pipeline | beam.Create(files) | ReduceLinks())
        pipeline | beam.Impulse() | beam.Map(_write, tallies, path)

    run_bounded(build, flink)
    content = read_if_there(path)
    if content is None:
        raise CannotRunError(
            "the workers wrote to a folder that is not this one: -o must be shared"
        )
    storage_of(path).remove([path])
    return msgspec.json.Decoder(Tally).decode_lines(content)
