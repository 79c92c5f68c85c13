"""What is done to a record: one folder per stage, in the order of ``transforms.stages``."""
