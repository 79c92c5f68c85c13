"""Fuzzes one parser: python -m tests.fuzz TARGET FOLDER [LIBFUZZER_OPTION...]

FOLDER keeps the corpus between runs, and any input that broke a promise. It needs atheris.
"""

import sys
from pathlib import Path

import atheris

# No input of this size should come near either cap.
CAPS = ("-max_len=8192", "-timeout=10", "-rss_limit_mb=2048")


def main(name, folder, *options):
    with atheris.instrument_imports(include=["pipeline", "transforms", "side_inputs"]):
        from tests.fuzz.seeds import SEEDS
        from tests.fuzz.targets import TARGETS

    corpus = Path(folder, name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[name]):
        TARGETS[name](seed)  # loads the models, which is not to count against the cap on time
        (corpus / f"seed-{number}").write_bytes(seed)
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={corpus}-", *CAPS, *options]
    atheris.Setup(arguments, TARGETS[name])
    atheris.Fuzz()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[2:] else __doc__)
