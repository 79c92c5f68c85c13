"""``newsprep sites``."""

import click


@click.command("sites")
def command() -> None:
    raise NotImplementedError
