"""Serves four made-up news sites on this machine, to try the crawler on: python demo_sites.py"""

import html
from http.server import BaseHTTPRequestHandler, HTTPServer

PORT = 8642
FERRY = [
    "The island ferry will sail again on Monday after three months in the yard, its owners said.",
    "Divers found a crack in the hull in December, and both propeller shafts had to be replaced.",
    "The repairs cost twice the estimate, and fares are expected to rise by a tenth in the summer.",
    "Islanders have relied on a twelve-seat launch since then, and many have missed days of work.",
    "The county will decide in May whether to order a second vessel for the route.",
]
CANNERY = [
    "The last cannery on the estuary has been bought by the ninety people who work in it.",
    "They raised half of the price themselves, and borrowed the rest from a credit union.",
    "The former owner had planned to close the plant in June and to sell the quay for housing.",
    "The new board wants to smoke mackerel as well, and to open a shop at the factory gate.",
]
ROWERS = [
    "The harbour's veteran rowers won the winter league on Sunday, by one length in the last race.",
    "It is the club's first title in eleven years, and the crew has an average age of fifty-eight.",
    "Their cox said that they had trained before dawn since October, whatever the weather.",
]
CREDIT = "This report first appeared in the Quayside Courier."
# Each outlet's articles: a headline, the time of publication, and the paragraphs.
SITES = {
    "Quayside Courier": [
        ("Island ferry returns after repairs", "2024-03-05T09:10", FERRY),
        ("Harbour rowers win the winter league", "2024-03-11T18:00", ROWERS),
    ],
    "Dunmere Times": [
        ("Ferry to sail again on Monday", "2024-03-05T14:20", [*FERRY[:4], CREDIT]),
        ("Cannery sold to its own workers", "2024-02-14T16:30", CANNERY),
    ],
    "Coast Buzz": [
        ("The ferry is back, and it will cost you", "2024-03-06T07:45", FERRY[1:]),
        ("Ninety workers buy their own factory", "2024-02-15T08:05", CANNERY),
    ],
    "Estuary Echo": [("Relief as the ferry comes back", "2024-03-07T11:00", FERRY)],
}


def slug(text):
    return "-".join(text.lower().replace(",", "").split())


def pages():
    for name, articles in SITES.items():
        host, links = f"{slug(name)}.example", ""
        head = f'<!doctype html><html lang="en"><meta property="og:site_name" content="{name}">'
        for headline, time, paragraphs in articles:
            path, text = f"/news/{slug(headline)}", "<p>".join(map(html.escape, paragraphs))
            date = f'<meta property="article:published_time" content="{time}:00+00:00">'
            yield host + path, f"{head}{date}<article><h1>{headline}</h1><p>{text}</article>"
            links += f'<li><a href="{path}">{headline}</a>'
        yield f"{host}/", f"{head}<title>{name}</title><ul>{links}</ul>"


PAGES = dict(pages())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = PAGES.get(f"{self.headers['Host']}{self.path}", "")
        self.send_response(200 if page else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    with HTTPServer(("127.0.0.1", PORT), Handler) as server:
        print(f"Serving {len(SITES)} sites at 127.0.0.1:{PORT}, until Ctrl-C", flush=True)
        server.serve_forever()
