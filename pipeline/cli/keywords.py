"""``newsprep keywords``."""

import click


@click.command("keywords")
def command() -> None:
    raise NotImplementedError
