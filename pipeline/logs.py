"""Keeps the libraries' chatter off the user's terminal."""

import logging
import os
import warnings


def keep_logs_quiet() -> None:
    """Show newsprep's own messages alone, or everything if ``NEWSPREP_DEBUG`` is set.

    Call it before Beam is imported, which warns of extras that newsprep does not use.
    """
    handler = logging.StreamHandler()
    if os.environ.get("NEWSPREP_DEBUG"):
        logging.basicConfig(level=logging.INFO, handlers=[handler])
        logging.getLogger("newsprep").setLevel(logging.DEBUG)
        return
    handler.addFilter(logging.Filter("newsprep"))
    logging.basicConfig(format="%(message)s", handlers=[handler])
    logging.getLogger("newsprep").setLevel(logging.INFO)
    warnings.simplefilter("ignore")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
