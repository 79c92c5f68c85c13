"""The causes of failures that a worker and a child both report, and must word alike."""

OUT_OF_MEMORY = "ran out of memory"


def overdue(seconds: float) -> str:
    return f"took longer than {seconds:g} s (--record-timeout)"
