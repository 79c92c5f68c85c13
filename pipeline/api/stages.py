"""The stages for some keyword arguments, loaded once."""

from collections.abc import Mapping
from typing import Any

from pipeline.api.options import settings_of
from side_inputs.publishers.files import load_publishers
from transforms.chain import Preprocessor, shared_preprocessor
from transforms.settings import Settings


def stages_of(
    settings: Settings | None, options: Mapping[str, Any]
) -> tuple[Preprocessor, Settings]:
    settings, publisher_lists = settings_of(settings, options)
    if publisher_lists:  # the user may have changed them since the last call
        return Preprocessor(settings, load_publishers(publisher_lists)), settings
    return shared_preprocessor(settings), settings
