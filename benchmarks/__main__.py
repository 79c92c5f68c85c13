"""Runs every benchmark, one after another: python -m benchmarks DATA_FOLDER [NAME...]

It takes 90 minutes on two cores, and needs the ``benchmarks``, ``dev`` and ``torch`` extras.
"""

import subprocess
import sys

WITH_DATA = (
    "pages slowest_pages page_profile dates records same_articles accuracy ner lookalikes "
    "service inputs archives stream topics topic_precision keyphrases keywords entities stories "
    "stories_scale live_stories crawl_topics graph publisher_labels calibration document_types"
)
WITHOUT_DATA = "image_probes faults crawl_rate"


def main(data: str, *names: str) -> int:
    failed = []
    for name in names or f"{WITH_DATA} {WITHOUT_DATA}".split():
        print(f"\n## {name}", flush=True)
        arguments = [] if name in WITHOUT_DATA.split() else [data]
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments]).returncode:
            failed.append(name)
    if failed:
        print(f"\nThese did not finish: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
