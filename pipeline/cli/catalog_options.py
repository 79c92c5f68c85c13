"""The options that name a catalog, and what places its sites."""

from pipeline.cli.config import option

geoip_option = option(
    "--geoip",
    metavar="FILE",
    multiple=True,
    help="A MaxMind-format .mmdb file of countries or autonomous systems. Repeatable.",
)
catalog_option = option(
    "--catalog",
    metavar="URL",
    help="An SQLite file or a postgresql:// database.  [default: catalog.sqlite in the folder]",
)
