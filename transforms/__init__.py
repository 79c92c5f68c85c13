"""What is done to a record: one folder per stage, in the order of ``transforms.stages``."""

from transforms.runtime.compiled.loader import prefer_compiled

prefer_compiled()
