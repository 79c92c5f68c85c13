"""The publisher stage."""

from msgspec.structs import replace

from transforms.fields.document_type.choose import with_likeliest_type
from transforms.fields.publisher.choose import name_publisher
from transforms.fields.publisher.origin import origin_of, past_exit
from transforms.fields.publisher.weighing import best_of, with_reasons
from transforms.record import Record
from transforms.stage import Context, Stage


class NamePublisher(Stage):
    """Names the publisher: by the list, the site's own name, its registrant or its domain.

    A site that resembles a listed outlet is flagged, with the outlet in ``resembles``. A blog
    never takes its host's name. With no host name, the publisher stays unknown.
    The document's type is settled here too, since a listed outlet speaks for news.
    """

    name = "publisher"
    is_light = True
    reads_publishers = True

    def process(self, record: Record, context: Context) -> Record:
        return with_likeliest_type(self._named(record, context))

    def _named(self, record: Record, context: Context) -> Record:
        origin = origin_of(record)
        if origin and origin.exit_to and context.publishers.find(origin.site.host):
            # A known outlet's redirect lends its name to nobody. A stranger's is not believed.
            origin = past_exit(origin)
        if origin is None:
            return record
        naming = name_publisher(record, origin, context.publishers, self.settings.explain)
        best = best_of(naming.offers)
        record = replace(record, listed=naming.listed).with_article(publisher=best and best.value)
        if naming.resembles:
            record = record.with_article(resembles=naming.resembles.name)
        for signal in naming.signals:
            record = record.with_signal(signal)
        return with_reasons(record, "publisher", naming.offers, self.settings.explain)
