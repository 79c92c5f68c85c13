"""The kinds of fault that the catalog counts.

None quotes a server or a library, whose words may hold a cookie.
"""

from enum import StrEnum


class Fault(StrEnum):
    UNKNOWN_HOST = "unknown_host"
    UNREACHABLE = "unreachable"
    BAD_CERTIFICATE = "bad_certificate"
    NOT_PUBLIC = "not_public"
    TIMEOUT = "timeout"
    TOO_LARGE = "too_large"
    BAD_REPLY = "bad_reply"
    REDIRECT_LOOP = "redirect_loop"
    NOT_FOUND = "not_found"
    REFUSED = "refused"
    RATE_LIMITED = "rate_limited"
    SERVER_ERROR = "server_error"
    ROBOTS_UNAVAILABLE = "robots_unavailable"
    FORBIDDEN = "forbidden"
    BOT_CHECK = "bot_check"
    ERROR_PAGE = "error_page"
    BROKEN_FEED = "broken_feed"
    TRAP = "trap"
    SESSION_IDS = "session_ids"
    # A crawl of sites passes these by. A listed URL needs its reason.
    NOT_A_PAGE = "not_a_page"
    BLOCKED = "blocked"
    ACCOUNT_ACTION = "account_action"


MEANINGS = {
    Fault.UNKNOWN_HOST: "the name is not in DNS",
    Fault.UNREACHABLE: "the connection failed",
    Fault.BAD_CERTIFICATE: "the certificate is not trusted",
    Fault.NOT_PUBLIC: "the address is not public (see --allow-host)",
    Fault.TIMEOUT: "no whole reply in time (see --timeout)",
    Fault.TOO_LARGE: "the reply is too large (see --max-record-bytes)",
    Fault.BAD_REPLY: "the reply is broken or cut short",
    Fault.REDIRECT_LOOP: "redirects without end",
    Fault.NOT_FOUND: "the page does not exist",
    Fault.REFUSED: "the server refused (see --cookies)",
    Fault.RATE_LIMITED: "the server asked for a pause",
    Fault.SERVER_ERROR: "the server failed",
    Fault.ROBOTS_UNAVAILABLE: "robots.txt failed, so nothing may be fetched",
    Fault.FORBIDDEN: "robots.txt forbids it",
    Fault.BOT_CHECK: "a check for robots stood in place of a page",
    Fault.ERROR_PAGE: "an error message stood in place of a page",
    Fault.BROKEN_FEED: "a feed or sitemap is broken",
    Fault.TRAP: "endless pages without articles",
    Fault.SESSION_IDS: "links hold session ids, which were dropped",
    Fault.NOT_A_PAGE: "the reply is empty, or is neither a page nor a PDF",
    Fault.BLOCKED: "--block names it",
    Fault.ACCOUNT_ACTION: "it could log out of, or change, the account of --cookies",
}
# Trying again in a moment may help.
BRIEF = frozenset({Fault.UNREACHABLE, Fault.BAD_REPLY, Fault.RATE_LIMITED, Fault.SERVER_ERROR})
# Any other fault may have passed by a later round.
LASTING = frozenset({Fault.TOO_LARGE, Fault.REDIRECT_LOOP, Fault.NOT_FOUND, Fault.NOT_A_PAGE})


class FetchError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(MEANINGS[fault])
        self.fault = fault
