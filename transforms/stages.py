"""The one ordered list of stages, for Beam, the service and ``preprocess`` alike."""

import pkgutil
from typing import Any

from side_inputs.platform.errors import CannotRunError
from transforms.decode.stage import Decode
from transforms.enrich.entities.stage import FindEntities
from transforms.enrich.keyphrases.stage import FindKeyphrases
from transforms.enrich.topics.stage import FilterByTopic, FindTopics
from transforms.fields.authors.stage import FindAuthors
from transforms.fields.confidence.stage import CalibrateConfidence
from transforms.fields.country.stage import FindCountry
from transforms.fields.dates.stage import FindDates
from transforms.fields.images.stage import SelectImages
from transforms.fields.language.stage import DetectLanguage
from transforms.fields.page_stage import ExtractPage
from transforms.fields.pdf_stage import ExtractPdf
from transforms.fields.publisher.registration import LookUpRegistration
from transforms.fields.publisher.stage import NamePublisher
from transforms.fields.site_rules.stage import ApplySiteRules
from transforms.screen.check import CheckArticle
from transforms.screen.filters import FilterByDate, FilterByHost, FilterByLanguage, FilterByPageHost
from transforms.screen.stage import Screen
from transforms.settings import Settings
from transforms.stage import Stage

STAGES: tuple[type[Stage], ...] = (
    Decode,
    FilterByHost,
    ExtractPage,
    ExtractPdf,
    FilterByPageHost,
    Screen,
    DetectLanguage,
    FilterByLanguage,
    FindAuthors,
    LookUpRegistration,
    NamePublisher,
    FindCountry,
    FindDates,
    ApplySiteRules,
    FilterByDate,
    CalibrateConfidence,
    SelectImages,
    FindTopics,
    FilterByTopic,
    FindKeyphrases,
    FindEntities,
)


def stages_for(settings: Settings, publishers: Any = None) -> list[Stage]:
    """Return the stages that the settings call for, the user's own, and a last check."""
    kinds: list[type[Stage]] = [*STAGES, *map(_users_stage, settings.stages), CheckArticle]
    names = [kind.name for kind in kinds]
    for name in names:
        if names.count(name) > 1:
            raise CannotRunError(f"two stages are named {name!r}")
    stages = (kind(settings, publishers) for kind in kinds)
    return [stage for stage in stages if stage.is_wanted()]


def _users_stage(path: str) -> type[Stage]:
    try:
        kind = pkgutil.resolve_name(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise CannotRunError(f"cannot import the stage {path}: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, Stage) and hasattr(kind, "name")):
        raise CannotRunError(f"{path} is not a subclass of transforms.stage.Stage with a name")
    return kind
