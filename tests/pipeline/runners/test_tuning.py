import apache_beam as beam
from apache_beam.transforms import core

from pipeline.runners.tuning import remember_signatures


def test_beam_inspects_a_method_once_for_all_its_instances(monkeypatch):
    class Weigh(beam.DoFn):
        def process(self, parcel, scale=2):
            yield parcel * scale

    remember_signatures()
    first = core.get_function_arguments(Weigh(), "process")
    monkeypatch.delattr(core, "get_signature")

    assert core.get_function_arguments(Weigh(), "process") == first == (["parcel", "scale"], [2])
