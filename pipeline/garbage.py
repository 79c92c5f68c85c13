"""Tunes Python's garbage collector in a process that runs the stages."""

import gc

# A page makes thousands of small objects that reference counting frees. At the default of 700,
# searching them for cycles, and the loaded models with them, takes a fourteenth of the time.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def collect_garbage_seldom() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
