"""Fetches listed URLs as politely as any other, following redirects and no links."""

from collections.abc import Iterable

from pipeline.crawl.archive import Fetched
from pipeline.crawl.cookies import Jar
from pipeline.crawl.faults import LASTING, Fault
from pipeline.crawl.listed.store import Answer, PageStore
from pipeline.crawl.plan import Crawl
from pipeline.crawl.reply import Reply, Request
from pipeline.crawl.scheduler import Scheduler
from pipeline.crawl.task import Task
from pipeline.crawl.urls import guesses_at, is_account_action, spelled
from pipeline.sources.warc import document_kind
from transforms.decode.identity import tidy_url

# The next guess at a URL's scheme and host may do better.
_OF_A_WRONG_GUESS = (Fault.UNKNOWN_HOST, Fault.UNREACHABLE, Fault.BAD_CERTIFICATE, Fault.TIMEOUT)


def address_of(url: str | None) -> str | None:
    """Return a listed URL as it is sent. One that was given with no scheme starts with ``//``."""
    tidy = tidy_url(url)
    address = tidy and spelled(tidy)
    return address and (address if tidy == (url or "").strip() else address.removeprefix("https:"))


def is_due(answer: Answer | None) -> bool:
    return answer is None or (answer.fault is not None and answer.fault not in LASTING)


class Fetcher:
    """A task's ``site`` is its listed address. ``requests`` and ``kept`` count for this round."""

    def __init__(self, crawl: Crawl, jar: Jar, store: PageStore) -> None:
        self._crawl, self._jar, self._store = crawl, jar, store
        self.scheduler = Scheduler(crawl, jar, self._fetch, self._has_budget)
        self._begun: set[str] = set()
        self.requests = self.kept = 0

    def queue(self, addresses: Iterable[str]) -> None:
        """Those that failed before go last, so that they never again end a host's turn early."""
        for address in addresses:
            if is_due(answer := self._store.answers.get(address)):
                url, *guesses = guesses_at(address)
                rank = answer.failed_rounds if answer else 0
                self._add(Task(0, address, url, guesses=tuple(guesses), rank=rank))

    def _has_budget(self) -> bool:
        return self._crawl.max_pages is None or len(self._begun) < self._crawl.max_pages

    def _add(self, task: Task) -> None:
        if self._crawl.block.blocks(task.url):
            self._store.note_fault(task.site, Fault.BLOCKED)
        elif self._jar.knows(task.url) and is_account_action(task.url):
            self._store.note_fault(task.site, Fault.ACCOUNT_ACTION)
        else:
            self._begun.discard(task.site)  # its place in the budget is free until its next request
            self.scheduler.add(task)

    async def _fetch(self, task: Task) -> None:
        answer: Reply | Fault | None = self.scheduler.robots_for(task.url).refusal(task.url)
        if answer is None:
            self._begun.add(task.site)
            self.requests += 1
            limit = self._crawl.settings.max_record_bytes
            answer = await self.scheduler.get(task, Request(task.url, limit, documents_only=True))
        if answer is None:
            self._begun.discard(task.site)
        elif isinstance(answer, Fault):
            self._failed(task, answer)
        elif answer.location:
            self._redirect(task, answer.location)
        elif kind := document_kind(answer.body, answer.header("content-type")):
            self._store.keep(task.site, Fetched(task.url, answer, kind))
            self.kept += 1
        else:
            self._failed(task, Fault.NOT_A_PAGE)

    def _redirect(self, task: Task, location: str) -> None:
        task.guesses = ()
        if isinstance(target := task.redirected(location), Fault):
            self._failed(task, target)
        else:
            task.chain, task.url = (*task.chain, task.url), target
            self._add(task)

    def _failed(self, task: Task, fault: Fault) -> None:
        if task.guesses and fault in _OF_A_WRONG_GUESS:
            task.url, task.guesses = task.guesses[0], task.guesses[1:]
            self._add(task)
        else:
            self._store.note_fault(task.site, fault)
