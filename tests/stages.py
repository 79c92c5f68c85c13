"""Stages of a user's own, for tests to add by import path."""

import os

from transforms.stage import Stage


class FlagFerries(Stage):
    name = "ferries"

    def process(self, record, context):
        return record.with_signal("ferry") if "ferry" in record.article.headline else record


class ChokeOnBones(Stage):
    """Takes whole batches, and raises if any headline in one mentions bones."""

    name = "choke"

    def process_batch(self, records, context):
        if any("bones" in record.article.headline for record in records):
            raise KeyError("bones")
        return [record.with_signal("swallowed") for record in records]


class SpinOnBones(Stage):
    name = "spin"

    def process(self, record, context):
        while "bones" in record.article.headline:
            try:
                sum(range(1000))
            except Exception:  # noqa: BLE001 - a careless stage must not escape its deadline
                continue
        return record


class ForgetToReturn(Stage):
    name = "forget"

    def process(self, record, context):
        record.with_signal("lost")


class DieInSetUp(Stage):
    name = "die"

    def setup(self):
        os._exit(9)
