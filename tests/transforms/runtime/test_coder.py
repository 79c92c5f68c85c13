import pickle
import sys
from types import ModuleType

from transforms.message import Message
from transforms.runtime.coder import register_record_coder


def test_pickling_a_message_searches_no_modules(monkeypatch):
    asked = []
    bystander = ModuleType("bystander")
    bystander.__getattr__ = asked.append
    for name, module in [("bystander", bystander), *sys.modules.items()]:
        if name == "bystander" or name.startswith("msgspec"):
            monkeypatch.delitem(sys.modules, name, raising=False)
            monkeypatch.setitem(sys.modules, name, module)  # so it stands before msgspec
    register_record_coder()

    assert pickle.loads(pickle.dumps(Message(b"{}"))) == Message(b"{}")
    assert asked == []
