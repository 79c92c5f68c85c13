"""The country stage."""

from side_inputs.publishers.countries import country_with_code
from transforms.fields.country.choose import country_offers, is_mismatch
from transforms.fields.publisher.origin import origin_of
from transforms.fields.publisher.weighing import best_of, with_reasons
from transforms.record import Record
from transforms.stage import Context, Stage


class FindCountry(Stage):
    """Gives the publisher's country and nationality: by the list, the registrant or the suffix.

    A suffix sold as generic, a blog host's and a lookalike's give none: unknown beats wrong. A
    registrant in another country than the list or suffix says is flagged. It runs after
    NamePublisher, which finds the listed outlet.
    """

    name = "country"
    is_light = True

    def process(self, record: Record, context: Context) -> Record:
        origin = origin_of(record)
        offers = country_offers(record, origin) if origin else []
        best = best_of(offers)
        country = country_with_code(best.value) if best else None
        if country:
            record = record.with_article(
                country=country.name, country_code=country.code, nationality=country.demonym
            )
        if is_mismatch(offers):
            record = record.with_signal("country_mismatch")
        return with_reasons(record, "country", offers, self.settings.explain)
