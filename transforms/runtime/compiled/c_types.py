"""The C type that Cython is to use for an annotation or a constant."""

import ast
from collections.abc import Mapping

OBJECT = "object"
INTEGER = "int64_t"
_NUMBERS = {"int": INTEGER, "float": "double", "bool": "bint"}
_BUILT_IN = ("str", "bytes", "list", "dict", "set", "frozenset")
BASIC_TYPES = _NUMBERS | {name: name for name in _BUILT_IN}

# C types by their names in Python.
Types = Mapping[str, str]


def type_of(annotation: ast.expr | None, types: Types) -> str:
    """``Annotated[memoryview, "float[::1]"]`` states its C type. What is unknown is an object."""
    match annotation:
        case ast.Name(name) | ast.Constant(str(name)):
            return types.get(name, OBJECT)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            kind = type_of(left, types)
            return OBJECT if kind in _NUMBERS.values() else kind
        case ast.Subscript(ast.Name("Annotated"), ast.Tuple([_, ast.Constant(str(kind))])):
            return kind
        case ast.Subscript(ast.Name("list"), item):
            return "list" if (kind := type_of(item, types)) == OBJECT else f"list[{kind}]"
        case ast.Subscript(container):
            return type_of(container, types)
    return OBJECT


def type_of_value(value: ast.expr, constants: Types) -> str:
    """Tell a constant's type from how it is written, given those of the constants above it."""
    match value:
        case ast.Constant(literal):
            return BASIC_TYPES.get(type(literal).__name__, OBJECT)
        case ast.Name(name):
            return constants.get(name, OBJECT)
        case ast.Call(ast.Name("hint")):
            return INTEGER
        case ast.Call(ast.Name("frozenset")):
            return "frozenset"
        case ast.Dict() | ast.DictComp():
            return "dict"
        case ast.BinOp(left, ast.BitOr(), right):
            kinds = {type_of_value(left, constants), type_of_value(right, constants)}
            return kinds.pop() if len(kinds) == 1 else OBJECT
    return OBJECT


def as_annotation(kind: str) -> ast.expr | None:
    """Return a C type as Cython's pure Python mode writes it."""
    if kind == OBJECT:
        return None
    for name in ("double", "bint", "float"):
        kind = kind.replace(name, f"cython.{name}")
    return ast.parse(kind, mode="eval").body
