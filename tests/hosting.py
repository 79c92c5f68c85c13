"""MaxMind-format files that place loopback in Ireland, in AS64500."""

from mmdb_writer import MMDBWriter
from netaddr import IPSet


def write_hosting(network="Harbour Net"):
    """Write them in the current folder, and return the options that name them."""
    records = {
        "country.mmdb": {"country": {"iso_code": "IE"}},
        "asn.mmdb": {"autonomous_system_number": 64500, "autonomous_system_organization": network},
    }
    for name, record in records.items():
        writer = MMDBWriter()
        writer.insert_network(IPSet(["127.0.0.0/8"]), record)
        writer.to_db_file(name)
    return [f"--geoip={name}" for name in records]
