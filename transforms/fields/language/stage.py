"""The language stage."""

from side_inputs.languages.detectors import fast_model, full_langdetect
from transforms.fields.language.choose import choose_language, notes_on
from transforms.record import Record
from transforms.stage import Context, Stage

# Below this a body is a caption or a stray label, and the description adds to the evidence.
_SHORT_BODY_CHARS = 200


class DetectLanguage(Stage):
    """Gives the ISO 639-1 code of the language that the text is in, or None.

    What the page or the crawler declares counts only where the text cannot tell.
    """

    name = "language"
    is_light = True

    def setup(self) -> None:
        if self.settings.language_detector == "langdetect":
            full_langdetect()
        else:
            fast_model()

    def process(self, record: Record, context: Context) -> Record:
        article = record.article
        body = article.article_body or ""
        description = article.description if len(body) < _SHORT_BODY_CHARS else None
        text = "\n".join(filter(None, (article.headline, description, body)))
        declared = {
            "declared": record.candidates.locale if record.candidates else None,
            "crawler": record.crawled.language,
        }
        choice = choose_language(text, declared, self.settings.language_detector)
        if self.settings.explain:
            record = record.with_notes(*notes_on(choice))
        if (found := choice.language) is None:
            return record
        record = record.with_article(language=found.value)
        return record.with_evidence("language", found.source, found.confidence)
