"""Speed and memory on raw records, beside the plain loop: python -m benchmarks.records DATA_FOLDER

Both are warmed up on a third of the sites and timed on the others, so that no cache has seen the
bylines or hosts that are timed.
"""

import contextlib
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import (
    NEWSPREP,
    Row,
    cpu_seconds,
    read_rows,
    run_graph,
    stage_times,
    start_measuring,
    write_rows,
)
from side_inputs.models.ner.spacy_models import BY_LANGUAGE, MULTILINGUAL, fetch_model
from side_inputs.publishers.sites import host_of

EXAMPLES = Path(__file__).parent.parent / "examples"
START_UP_RUNS = 5
# spaCy would also import the torch that another benchmark needs, which would flatter newsprep.
IMPORTS = "import sys; sys.modules['torch'] = None; import apache_beam, spacy"


def plain_loop() -> Callable[[list[Row]], None]:
    """langdetect on all the text, the language's spaCy model on each byline, and the suffix."""
    import langdetect
    import pycountry
    import spacy
    import tldextract

    langdetect.DetectorFactory.seed = 0
    models = {code: spacy.load(fetch_model(name)) for code, name in BY_LANGUAGE.items()}
    other = spacy.load(fetch_model(MULTILINGUAL))
    split = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)

    def loop(records: list[Row]) -> None:
        for record in records:
            language = None
            with contextlib.suppress(langdetect.LangDetectException):
                language = langdetect.detect(f"{record['title']} {record['text']}")
            for byline in record["authors"]:
                entities = models.get(language, other)(byline).ents
                [one.text for one in entities if one.label_ in ("PER", "PERSON")]
            pycountry.countries.get(alpha_2=split(record["url"]).suffix.rpartition(".")[2])

    return loop


def wall_seconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - started


def main(data: Path, scratch: Path) -> None:
    path = data / "pages" / "records.jsonl.gz"
    # First, while this process is small and has had no other child.
    wall_seconds(*NEWSPREP, "run", path, "-o", scratch / "memory")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"A worker's peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")

    imports, examples = [], []
    for number in range(START_UP_RUNS):
        imports.append(wall_seconds(sys.executable, "-c", IMPORTS))
        examples.append(wall_seconds(*NEWSPREP, "run", EXAMPLES, "-o", scratch / str(number)))
    floor, ours = statistics.median(imports), statistics.median(examples)
    print(
        f"Examples {ours:.2f} s, importing Beam and spaCy {floor:.2f} s: {ours / floor:.2f} times"
    )

    compare(read_rows(path), scratch)


def compare(records: list[Row], scratch: Path) -> None:
    start_measuring()
    warm_up, timed = [], []
    for record in records:
        is_warm_up = zlib.crc32(str(host_of(record["url"])).encode()) % 3 == 0
        (warm_up if is_warm_up else timed).append(record)
    run_graph(write_rows(scratch / "warm.jsonl", warm_up), scratch / "warm")
    loop = plain_loop()
    loop(warm_up)
    # The loop runs before and after, since a shared machine's speed drifts within minutes.
    theirs = cpu_seconds(lambda: loop(timed[::2]))
    whole = run_graph(write_rows(scratch / "timed.jsonl", timed), scratch / "timed")
    alone = whole - run_graph(write_rows(scratch / "nothing.jsonl", []), scratch / "nothing")
    theirs += cpu_seconds(lambda: loop(timed[1::2]))
    each = 1000 / len(timed)
    print(f"CPU ms a record, on {len(timed)} after a warm-up on {len(warm_up)}:")
    print(f"  plain loop {theirs * each:.2f}")
    print(f"  newsprep {whole * each:.2f}: {theirs / whole:.1f} times")
    print(f"  less the building of the pipeline, {alone * each:.2f}: {theirs / alone:.1f} times")
    print(f"  by stage: {stage_times(scratch / 'timed')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
