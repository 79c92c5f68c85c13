"""Lets every option be an environment variable, or stand in ``newsprep.toml``."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from side_inputs.platform.text_files import read_text

F = TypeVar("F", bound=Callable[..., Any])

DEFAULT_FILE = "newsprep.toml"
_FILE_READ = "newsprep.config_file"


class _Option(click.Option):
    def value_from_envvar(self, ctx: click.Context) -> Any:
        # Click splits a repeatable option's variable at spaces, which paths and passwords hold.
        value = self.resolve_envvar_value(ctx)
        return value.splitlines() if value and self.multiple else super().value_from_envvar(ctx)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        # With the running context, click would show the file's values, passwords too, as defaults.
        return super().get_help_record(click.Context(ctx.command))

    def get_error_hint(self, ctx: click.Context | None) -> str:
        hint = super().get_error_hint(ctx)
        source = ctx and ctx.get_parameter_source(str(self.name))
        if ctx and source == click.ParameterSource.DEFAULT_MAP:
            return f"{hint} in {ctx.meta[_FILE_READ]}"
        return hint


def option(*names: str, also_env: tuple[str, ...] = (), **attributes: Any) -> Callable[[F], F]:
    """Like ``click.option``, with the variable NEWSPREP_NAME, and then those in ``also_env``."""
    long = next(name for name in names if name.startswith("--")).split("/")[0]
    variable = f"NEWSPREP_{_key(long).upper()}"
    attributes.setdefault("show_default", True)
    return click.option(*names, cls=_Option, envvar=[variable, *also_env], **attributes)


def _key(name: str) -> str:
    return name.lstrip("-").replace("-", "_").lower()


def _options_of(command: click.Command | None) -> dict[str, click.Parameter]:
    parameters = command.params if command else []
    options = [parameter for parameter in parameters if isinstance(parameter, _Option)]
    return {_key(name): one for one in options for name in one.opts if name.startswith("--")}


def _load(ctx: click.Context, _: click.Parameter, path: str | None) -> None:
    if path is None and not Path(DEFAULT_FILE).is_file():
        return
    path = path or DEFAULT_FILE
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise click.UsageError(f"{path}: {error}") from error
    ctx.default_map, ctx.meta[_FILE_READ] = _defaults(ctx, path, table), path


def _defaults(ctx: click.Context, path: str, table: Mapping[str, Any]) -> dict[str, Any]:
    """Take the keys at the top of the file, then those of the running command's own table."""
    group = ctx.find_root().command
    assert isinstance(group, click.Group)
    commands = group.list_commands(ctx)
    options = _options_of(ctx.command)
    # A flag can have a command's name: --stories.
    shared = {key: one for key, one in table.items() if key not in commands or type(one) is bool}
    own = {} if ctx.info_name in shared else table.get(ctx.info_name or "", {})
    if not isinstance(own, dict):
        raise click.UsageError(f"{path}: {ctx.info_name} must be a table")
    defaults = {}
    for key, value in (*shared.items(), *own.items()):
        if parameter := options.get(_key(key)):
            defaults[str(parameter.name)] = _as_typed(parameter, value, f"{path}: {key}")
        elif key in own or not any(
            _key(key) in _options_of(group.get_command(ctx, name)) for name in commands
        ):
            raise click.UsageError(f"{path}: there is no option {key!r}")
    return defaults


def _as_typed(parameter: click.Parameter, value: Any, where: str) -> Any:
    """Spell a TOML value as on the command line, so that both are checked alike."""
    if isinstance(value, dict) and parameter.multiple:
        value = list(_pairs(value))
    if parameter.multiple:
        return [str(item) for item in (value if isinstance(value, list) else [value])]
    if isinstance(value, list | dict):
        raise click.UsageError(f"{where} takes one value")
    return value if isinstance(value, bool) else str(value)


def _pairs(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """TOML takes the dots of an unquoted name, such as ssl.key.password, for tables."""
    for key, item in table.items():
        if isinstance(item, dict):
            yield from _pairs(item, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={item}"


CONFIG_OPTION = click.Option(
    ["--config"],
    metavar="FILE",
    envvar="NEWSPREP_CONFIG",
    is_eager=True,
    expose_value=False,
    callback=_load,
    help=f"Read options from this file.  [default: {DEFAULT_FILE}]",
)
