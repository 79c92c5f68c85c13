from transforms.runtime.compiled.declarations import declared

BERTHS = '''"""Berths."""
from typing import final

@final
class Berth:
    depth: float
    ship: str | None
    _crew: list[int]

    def fits(self, draught: float, margin: int = 1) -> bool:
        return draught + margin < self.depth

def is_free(berth: Berth) -> bool:
    return not berth.ship

def rent(berth: Berth) -> int:
    return 40
'''
HARBOUR = '''"""A harbour."""
import functools
from port.berths import Berth, is_free, rent

_DEEPEST = 12.5
TIDES = 2

def _depth(berth: Berth) -> float:
    return min(berth.depth, _DEEPEST)

def _name(berth: Berth) -> str | None:
    return berth.ship

def deepest(berths: list[Berth], tide: int | None) -> float:
    return _depth(max(berths, key=_name))

def total(berths: list[Berth]) -> float:
    return sum(rent(berth) for berth in filter(is_free, berths))

@functools.cache
def charted(name: str | None, year: int) -> bool:
    return year > 1900
'''


def declarations(module):
    return declared({"port.berths": BERTHS, "port.harbour": HARBOUR})[module][1].splitlines()[3:]


def test_a_final_class_is_a_structure_with_the_attributes_that_it_lists():
    assert declarations("port.berths") == [
        "cdef class Berth",
        "@cython.final",
        "cdef class Berth:",
        "    cdef public double depth",
        "    cdef public str ship",
        "    cdef public list[int64_t] _crew",
        "    cpdef bint fits(Berth self, double draught, int64_t margin=*)",
        "cpdef bint is_free(Berth berth)",
        "cpdef int64_t rent(Berth berth)",
    ]


def test_a_function_is_in_c_as_far_as_its_uses_and_its_body_allow():
    assert declarations("port.harbour") == [
        "from port.berths cimport Berth",
        "from port.berths cimport rent",
        "cdef double _depth(Berth berth)",
        "cpdef str _name(Berth berth)",
        "cpdef double deepest(list[Berth] berths, object tide)",
        "cdef double _DEEPEST",
    ]
