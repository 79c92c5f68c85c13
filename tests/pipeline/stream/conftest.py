from tests.pipeline.stream.broker import broker
from tests.pipeline.stream.secure_broker import secure_broker

__all__ = ["broker", "secure_broker"]
