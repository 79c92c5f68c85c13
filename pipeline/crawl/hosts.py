"""Each server's queue, and which server is next."""

import heapq
import itertools
import time
from dataclasses import dataclass, field

from pipeline.crawl.robots import Robots
from pipeline.crawl.task import Task
from pipeline.crawl.urls import server_of


@dataclass(eq=False)
class Host:
    """``robots`` are by origin. A closed host is asked nothing more in this round."""

    slots: int
    delay: float
    queue: list[tuple[float, int, Task]] = field(default_factory=list)
    robots: dict[str, Robots] = field(default_factory=dict)
    busy: int = 0
    ready_at: float = 0.0
    faults_in_a_row: int = 0
    is_reading_robots: bool = False
    is_closed: bool = False
    ticket: int | None = None

    def first(self) -> tuple[float, int, Task] | None:
        """Return the best entry. One whose task has been queued anew, or taken, is dropped."""
        while self.queue and self.queue[0][2].turn != self.queue[0][1]:
            heapq.heappop(self.queue)
        return self.queue[0] if self.queue else None

    def pause(self, seconds: float) -> None:
        self.ready_at = max(self.ready_at, time.monotonic() + seconds)


class Hosts:
    """Of the hosts that may be asked now, the one whose best task has the lowest rank is next."""

    def __init__(self, slots: int, delay: float) -> None:
        self._slots, self._delay = slots, delay
        self._by_server: dict[str, Host] = {}
        self._numbers = itertools.count()
        self._ready: list[tuple[float, int, int, Host]] = []
        self._waiting: list[tuple[float, int, Host]] = []

    def of(self, url: str) -> Host:
        server = server_of(url)
        if server not in self._by_server:
            self._by_server[server] = Host(self._slots, self._delay)
        return self._by_server[server]

    def add(self, task: Task, rank: float) -> None:
        host, task.turn = self.of(task.url), next(self._numbers)
        heapq.heappush(host.queue, (rank, task.turn, task))
        if host.queue[0][2] is task:
            self.line_up(host)

    def line_up(self, host: Host) -> None:
        """Give a host its place, after any change to it. An earlier place is void."""
        first = host.first()
        if not first or host.is_closed or host.is_reading_robots or host.busy >= host.slots:
            host.ticket = None
            return
        host.ticket = next(self._numbers)
        if host.ready_at > time.monotonic():
            heapq.heappush(self._waiting, (host.ready_at, host.ticket, host))
        else:
            heapq.heappush(self._ready, (first[0], first[1], host.ticket, host))

    def next(self) -> Host | None:
        """Take the next host out of the line."""
        while (due := self.next_due()) is not None and due <= time.monotonic():
            self.line_up(heapq.heappop(self._waiting)[2])
        while self._ready:
            _, _, ticket, host = heapq.heappop(self._ready)
            if ticket == host.ticket:
                host.ticket = None
                return host
        return None

    def next_due(self) -> float | None:
        """Return when the first of the waiting hosts may be asked."""
        while self._waiting and self._waiting[0][1] != self._waiting[0][2].ticket:
            heapq.heappop(self._waiting)
        return self._waiting[0][0] if self._waiting else None
