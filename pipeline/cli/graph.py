"""``newsprep graph``."""

import click


@click.command("graph")
def command() -> None:
    raise NotImplementedError
