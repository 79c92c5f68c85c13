"""Registries on loopback, with made-up answers in the shapes that real ones give."""

import socketserver
import time

from tests.mock_server import LoopbackServer, MockServer, json_reply


class WhoisServer(LoopbackServer):
    """Answers a query with text or bytes, or with a misbehaving route of the mock server."""

    def __init__(self, answers=None):
        super().__init__(_WhoisHandler)
        self.answers = dict(answers or {})
        self.queries = []
        self.times = []


class _WhoisHandler(socketserver.StreamRequestHandler):
    def handle(self):
        query = self.rfile.readline().decode().removesuffix("\r\n")
        self.server.queries.append(query)
        self.server.times.append(time.monotonic())
        answer = self.server.answers.get(query, f'No match for "{query.upper()}".\n')
        if callable(answer):
            answer(self)
        else:
            self.wfile.write(answer if isinstance(answer, bytes) else _on_the_wire(answer))


def _on_the_wire(text):
    return text.replace("\n", "\r\n").encode()


class RdapServer(MockServer):
    """Serves the bootstrap list too. As in IANA's, .de, .es and .it are not on it."""

    def __init__(self):
        super().__init__()
        services = [[["com", "org", "uk", "nl"], [self.url("/rdap/")]]]
        self.routes["/dns.json"] = json_reply({"version": "1.0", "services": services})

    def knows(self, domain, answer):
        self.routes[f"/rdap/domain/{domain}"] = answer if callable(answer) else json_reply(answer)


def lookup_settings(rdap, whois, **settings):
    """Return settings under which no lookup can leave loopback."""
    return {
        "lookups": ("whois",),
        "rdap_bootstrap_url": rdap.url("/dns.json"),
        "whois_server": whois.address,
        "allow_hosts": (rdap.host,),
    } | settings


def entity(role, name=None, organization=None, country="", kind=None, cc=None):
    card = [["version", {}, "text", "4.0"]]
    fields = {"fn": name, "org": organization, "kind": kind}
    card += [[key, {}, "text", value] for key, value in fields.items() if value is not None]
    card.append(["adr", {"cc": cc} if cc else {}, "text", ["", "", "", "", "CA", "", country]])
    return {"objectClassName": "entity", "roles": [role], "vcardArray": ["vcard", card]}


def rdap_domain(*entities, created="2009-03-05", registrar=None, **members):
    links = [{"rel": "related", "type": "application/rdap+json", "href": registrar}]
    return {
        "objectClassName": "domain",
        "ldhName": "ISLANDCOURIER.COM",
        "links": links if registrar else [],
        "entities": [entity("registrar", "Names R Us Ltd", country="US"), *entities],
        "events": [
            {"eventAction": "last changed", "eventDate": "2024-01-02T08:00:00Z"},
            {"eventAction": "registration", "eventDate": f"{created}T10:11:12Z"},
        ],
    } | members


def com_registry(registrar):
    return f"""\
   Domain Name: ISLANDCOURIER.COM
   Registry Domain ID: 1_DOMAIN_COM-VRSN
   Registrar WHOIS Server: {registrar}
   Updated Date: 2024-01-02T08:00:00Z
   Creation Date: 2009-03-05T10:11:12Z
   Registry Expiry Date: 2030-03-05T10:11:12Z
   Registrar: Names R Us Ltd
>>> Last update of whois database: 2025-01-01T00:00:00Z <<<
"""


def com_registrar(name, organization, country):
    return f"""\
Domain Name: islandcourier.com
Registrar WHOIS Server:
Creation Date: 2015-06-07T00:00:00+0000
Registrar Registration Expiration Date: when the sea runs dry
Registrar: Names R Us Ltd
Reseller:
Registry Registrant ID:
Registrant Name: {name}
Registrant Organization: {organization}
Registrant State/Province: CA
Registrant Country: {country}
Admin Name:
Tech Organization: Hosting Hut Inc
Tech Country: CA
"""


_UK_END = """\
    Registrar:
        Names R Us Ltd [Tag = NAMESRUS]

    Relevant dates:
        Registered on: 05-Mar-2009
        Expiry date:  05-Mar-2030
"""
UK = f"""
    Domain name:
        islandcourier.co.uk

    Data validation:
        The registrant's name and address were matched on 10-Dec-2012

{_UK_END}"""
UK_WITH_REGISTRANT = f"""
    Domain name:
        islandcourier.co.uk

    Registrant:
        The Island Courier

    Registrant type:
        UK Limited Company, (Company number: 1234567)

    Registrant's address:
        1 Quay Street
        Oban
        United Kingdom

{_UK_END}"""
DE = """\
% Restricted rights.

Domain: inselkurier.de
Nserver: ns1.hosting.example
Status: connect
Changed: 2020-05-06T07:08:09+02:00
"""
DE_TECHNICIAN = """
[Tech-C]
Type: ROLE
Name: Hostmaster
Organisation: Hosting Hütte GmbH
CountryCode: CH
"""
DE_HOLDER = """
[Holder]
Type: ORG
Name: Inselkurier Verlag GmbH
Address: Am Hafen 1
CountryCode: DE
"""
ES = """\
Domain Name: correoisleno.es
Creation Date: 05/03/2009
Registrant Name: Ediciones Isleñas, S.L.
Registrant Country: España
"""
ES_REFUSAL = """\
Conditions of use for this service

Only authorised addresses are answered.
"""


def it_domain(registrant):
    return f"""\
Domain:             corriereisolano.it
Status:             ok
Created:            2009-03-05 00:00:00
Last Update:        2024-01-02 00:53:12

Registrant
{registrant}

Admin Contact
  Name:             Anna Bianchi
  Organization:     Studio Bianchi srl
  Address:          Via Nassa 2
                    Lugano
                    CH

Registrar
  Organization:     Nomi s.p.a.
  Name:             NOMI-REG
"""


IT_REGISTRANT = """\
  Organization:     Editrice Isolana S.p.A.
  Address:          Via del Porto 1
                    Frosinone
                    03100
                    FR
                    IT
  Created:          2012-01-01 10:00:00"""
NL = """\
Domain name: eilandkoerier.nl
Status:      active

Registrar:
   Namen B.V.
   Kade 1
   1000AA Brussel
   Belgium

Creation Date: 2009-03-05

Domain nameservers:
   ns1.hosting.example

Record maintained by: NL Domain Registry
"""
