"""Waits out a database's passing fault."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from pipeline.database.address import shown
from pipeline.database.engine import cause_of
from pipeline.database.faults import may_pass

T = TypeVar("T")

log = logging.getLogger("newsprep")

_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 5.0


def patiently(engine: sql.Engine, action: Callable[[], T], patience: float) -> T:
    """Try again while the fault may pass, for ``patience`` seconds. Then raise it as it came."""
    pause, started = _FIRST_PAUSE_SECONDS, time.monotonic()
    while True:
        try:
            return action()
        except SQLAlchemyError as error:
            if not may_pass(error) or time.monotonic() + pause > started + patience:
                raise
            if pause < 1 <= pause * 2:  # once, and not for a fault that is gone in a moment
                log.warning("Waiting for the database %s: %s", shown(engine.url), cause_of(error))
        time.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
