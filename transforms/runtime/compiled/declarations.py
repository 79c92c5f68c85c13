"""Writes what Cython's pure Python mode needs from a module's ordinary annotations.

So the source stays plain Python, which mypy checks, and no signature is written twice:

- ``int``, ``float`` and ``bool`` are C's, so an ``int`` has to fit in 64 bits.
- A ``@final`` class is a C structure, with the attributes that its body lists. It must not be
  part of a cycle, since the collector does not see it.
- Functions and private constants are C's, unless they are decorated or yield.
- Loops stop by in the interpreter now and then, which is where a deadline interrupts.
"""

import ast
import functools
import re
from collections.abc import Iterator, Mapping

from transforms.runtime.compiled.c_types import (
    BASIC_TYPES,
    OBJECT,
    Types,
    as_annotation,
    type_of,
    type_of_value,
)

_PRIVATE_CONSTANT = re.compile("_[A-Z][A-Z_]*")
_CLOSURES = (ast.GeneratorExp, ast.Lambda, ast.FunctionDef)
_PROLOGUE = "import cython\nfrom transforms.runtime.deadline import be_interruptible"
_TICK = "if not _ticks[0] % 128:\n be_interruptible()\n_ticks[0] += 1"
_HEADER = "cimport cython\nfrom libc.stdint cimport int64_t\ncdef unsigned int _ticks[1]"


def declared(sources: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Return each module's source for Cython, and the ``.pxd`` file that goes with it."""
    trees = {module: ast.parse(source) for module, source in sources.items()}
    exports = {module: dict(_exports(tree)) for module, tree in trees.items()}
    return {module: _declare(tree, exports[module], exports) for module, tree in trees.items()}


def _exports(tree: ast.Module) -> Iterator[tuple[str, str | None]]:
    """Yield the names that others can use from C, with the C type of those that are types."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name, decorator_list=[ast.Name("final")]):
                yield name, name
            case ast.FunctionDef(name) if _keyword(node, tree) == "cpdef":
                yield name, None
            case ast.Assign([ast.Name(name)], ast.Subscript() as alias):
                if (kind := type_of(alias, BASIC_TYPES)) != OBJECT:
                    yield name, kind


def _keyword(function: ast.FunctionDef, tree: ast.Module) -> str | None:
    """Return ``cdef`` for one that only C calls, ``cpdef`` if Python may too, or else None."""
    name, arguments = function.name, function.args
    inside = [node for statement in function.body for node in ast.walk(statement)]
    if function.decorator_list or name.startswith("__"):
        return None
    if arguments.vararg or arguments.kwarg or arguments.kwonlyargs:
        return None
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in inside):
        return None
    if name.startswith("_") and name not in _passed_around(tree):
        return "cdef"
    return None if any(isinstance(node, _CLOSURES) for node in inside) else "cpdef"


@functools.cache
def _passed_around(tree: ast.Module) -> set[str]:
    """Return the names that a module uses other than by calling them, as in ``map(name, ...)``."""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    others = [node for node in ast.walk(tree) if node not in called]
    names = {node.id for node in others if isinstance(node, ast.Name)}
    return names | {node.attr for node in others if isinstance(node, ast.Attribute)}


def _declare(
    tree: ast.Module, own: dict[str, str | None], exports: Mapping[str, dict[str, str | None]]
) -> tuple[str, str]:
    types = BASIC_TYPES | {name: kind for name, kind in own.items() if kind}
    lines = [_HEADER, *(f"cdef class {name}" for name, kind in own.items() if name == kind)]
    constants: dict[str, str] = {}
    for node in tree.body:
        match node:
            case ast.ImportFrom(str(module)):
                lines += _imports(node, exports.get(module, {}), tree, types)
            case ast.ClassDef(name) if name in own:
                lines += _structure(node, tree, types)
            case ast.FunctionDef():
                lines += _signature(node, tree, types)
            case ast.Assign([ast.Name(name)], value) if _PRIVATE_CONSTANT.fullmatch(name):
                constants[name] = type_of_value(value, constants)
            case ast.AnnAssign(ast.Name(name), annotation) if _PRIVATE_CONSTANT.fullmatch(name):
                constants[name] = type_of(annotation, types)
    lines += [f"cdef {kind} {name}" for name, kind in constants.items()]
    body = [node for node in tree.body if not isinstance(node, ast.ImportFrom) or node.names]
    tree.body = [body[0], *ast.parse(_PROLOGUE).body, *map(_bare, body[1:])]
    for inner in ast.walk(tree):
        if isinstance(inner, ast.FunctionDef):
            _annotate(inner, types)
        elif isinstance(inner, ast.For | ast.While):
            inner.body[:0] = ast.parse(_TICK).body
    return ast.unparse(ast.fix_missing_locations(tree)), "\n".join(lines) + "\n"


def _imports(
    node: ast.ImportFrom, known: dict[str, str | None], tree: ast.Module, types: dict[str, str]
) -> list[str]:
    """Move to C the classes and the called functions that it has, and learn the types."""
    names, is_math = [alias.name for alias in node.names], node.module == "math"
    types |= {name: kind for name in names if (kind := known.get(name))}
    functions = {name for name in names if is_math or known.get(name, name) is None}
    in_c = [
        one for one in names if known.get(one) == one or one in functions - _passed_around(tree)
    ]
    node.names = [alias for alias in node.names if alias.name not in in_c]
    return [f"from {'libc.math' if is_math else node.module} cimport {name}" for name in in_c]


def _structure(node: ast.ClassDef, tree: ast.Module, types: Types) -> list[str]:
    members = []
    for member in node.body:
        if isinstance(member, ast.AnnAssign):
            kind = type_of(member.annotation, types)
            members.append(f"cdef public {kind} {ast.unparse(member.target)}")
        elif isinstance(member, ast.FunctionDef):
            members += _signature(member, tree, {**types, "self": node.name})
    node.decorator_list = [ast.Attribute(ast.Name("cython"), one) for one in ("no_gc", "cclass")]
    node.body = [member for member in node.body if not isinstance(member, ast.AnnAssign)]
    return ["@cython.final", f"cdef class {node.name}:", *(f"    {one}" for one in members)]


def _signature(function: ast.FunctionDef, tree: ast.Module, types: Types) -> list[str]:
    """Move a function's types to its declaration, if C can have it."""
    if not (keyword := _keyword(function, tree)):
        return []
    arguments, required = [], len(function.args.args) - len(function.args.defaults)
    for number, argument in enumerate(function.args.args):
        kind = type_of(argument.annotation or ast.Name(argument.arg), types)
        arguments.append(f"{kind} {argument.arg}{'=*' * (number >= required)}")
        argument.annotation = None
    return [f"{keyword} {type_of(function.returns, types)} {function.name}({', '.join(arguments)})"]


def _bare(node: ast.stmt) -> ast.stmt:
    if isinstance(node, ast.AnnAssign) and node.value:
        return ast.Assign([node.target], node.value)
    return node


def _annotate(function: ast.FunctionDef, types: Types) -> None:
    """Give C types to the arguments that still have annotations, and to the variables."""
    function.returns = None
    for node in ast.walk(function):
        if isinstance(node, ast.arg) and node in function.args.args:
            typed = as_annotation(type_of(node.annotation, types))
            if typed and isinstance(node.annotation, ast.BinOp):
                typed = ast.BinOp(typed, ast.BitOr(), ast.Constant(None))
            node.annotation = typed
        elif isinstance(node, ast.arg) and node in (function.args.vararg, function.args.kwarg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = as_annotation(type_of(node.annotation, types)) or ast.Name(OBJECT)
