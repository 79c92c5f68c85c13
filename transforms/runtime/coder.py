"""How Beam encodes a record."""

import copyreg
import pickle
import pkgutil

import msgspec
from apache_beam.coders import Coder
from apache_beam.coders.typecoders import registry

from transforms.record import Record


class RecordCoder(Coder):
    """Pickle, but with a cheap guess at the size.

    Beam samples the sizes of elements between fused stages. By default it encodes them to find
    out, which for batches of pages costs as much as parsing them.
    """

    def encode(self, value: Record) -> bytes:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)

    def decode(self, encoded: bytes) -> Record:
        record: Record = pickle.loads(encoded)
        return record

    def estimate_size(self, value: Record) -> int:
        return len(value.message.payload or b"") + len(value.article.article_body or "")

    def to_type_hint(self) -> type[Record]:
        return Record


def register_record_coder() -> None:
    registry.register_coder(Record, RecordCoder)
    # UNSET names no module, so pickle would search all of them, for each message that holds it.
    copyreg.pickle(msgspec.UnsetType, lambda _: (pkgutil.resolve_name, ("msgspec:UNSET",)))
