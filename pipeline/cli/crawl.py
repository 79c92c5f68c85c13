"""``newsprep crawl``."""

import click


@click.command("crawl")
def command() -> None:
    raise NotImplementedError
