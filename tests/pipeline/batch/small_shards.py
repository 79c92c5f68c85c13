"""``newsprep`` with shards of a hundred records or so, so that a short run has many."""

from pipeline.batch import executors, shards
from pipeline.cli.main import main

WEIGHT = 2_000_000


def shrink(set_attribute=setattr, weight=WEIGHT):
    for name in ("_FIRST_WEIGHT", "_LARGEST_WEIGHT", "_SMALLEST_WEIGHT"):
        set_attribute(shards, name, weight)
    set_attribute(executors, "_WAVE_SECONDS", ())
    set_attribute(executors, "_LAST_WAVE_SECONDS", 1e-6)


if __name__ == "__main__":
    shrink()
    main()
