"""Reads keyword arguments as the options of ``newsprep run``, so that both are checked alike."""

import copy
import difflib
import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any

import click
from msgspec.structs import replace

from pipeline.cli.stage_options import stage_options
from transforms.settings import Settings


def settings_of(
    settings: Settings | None, options: Mapping[str, Any]
) -> tuple[Settings, tuple[str, ...]]:
    """Return ``settings`` as the options change them, and the paths of any publisher lists."""
    given = {_parameter(name): value for name, value in options.items() if value is not None}
    if not given:
        return settings or Settings(), ()
    typed = {str(one.name): _as_typed(one, value) for one, value in given.items()}
    try:
        with _command().make_context("newsprep", [], default_map=typed) as context:
            parsed, publisher_lists = _command().invoke(context)
    except click.BadParameter as error:
        name = error.param.opts[0].lstrip("-").replace("-", "_") if error.param else "an option"
        raise ValueError(f"{name}: {error.message}") from None
    except click.UsageError as error:
        raise ValueError(error.message) from None
    changes = {name: getattr(parsed, name) for name in typed if hasattr(parsed, name)}
    return replace(settings or Settings(), **changes), publisher_lists


@functools.cache
def _command() -> click.Command:
    command = click.command()(
        stage_options(lambda **both: (both["settings"], both["publisher_lists"]))
    )
    command.params = list(map(copy.copy, command.params))
    for parameter in command.params:
        parameter.envvar = None  # a call means the same in every shell
    return command


def _parameter(name: str) -> click.Parameter:
    """An option goes by its flag or its name in ``Settings``: ``language`` or ``languages``."""
    known = {
        spelling.lstrip("-").replace("-", "_"): parameter
        for parameter in _command().params
        for spelling in (*parameter.opts, str(parameter.name))
    }
    if name not in known:
        close = "".join(
            f": did you mean {one}?" for one in difflib.get_close_matches(name, known, 1)
        )
        raise TypeError(f"there is no option {name!r}{close}")
    return known[name]


def _as_typed(parameter: click.Parameter, value: Any) -> Any:
    if isinstance(value, Mapping):
        value = [f"{name}={'' if one is None else one}" for name, one in value.items()]
    is_several = isinstance(value, Iterable) and not isinstance(value, str | os.PathLike)
    if parameter.multiple:
        return list(map(str, value if is_several else [value]))
    if is_several:
        raise ValueError(f"{parameter.name} takes one value")
    return value if isinstance(value, bool) else str(value)
