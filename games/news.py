"""How an open page learns of a change: server-sent events, which static/js/news.js applies.

A change adds a Notice of its topic, in its own transaction. Each worker that has open pages looks
at the notices ten times a second, draws the parts of the pages concerned, and sends those that
differ. A page names the versions that it has when it connects, so any server can take it up.
"""

import hashlib
import json
import random
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar, cast

import gevent
from django.conf import settings
from django.db import Error, transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Now
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils import translation
from django.utils.safestring import SafeString
from gevent.event import Event

from games import limits, waiting
from games.models import Notice, Visit
from games.refusals import Refusal

T = TypeVar("T")

LOOK_EVERY = 0.1
LONGEST_GIVING_WAY = 0.005  # For each page, so that a busy worker still sends news.
BEAT_EVERY = 10  # So that proxies and the page can tell a quiet stream from a dead one.
LASTS = 60  # The page then connects again, and its right to is checked again.
VISIT_LASTS = 20  # Only by its not coming back can a server tell that a phone has lost its signal.
AWAY_AFTER = 3  # Time to reload a page.
NOTICES_KEPT = 1000
VISITS_KEPT = timedelta(minutes=1)
# In each worker.
MOST_OF_A_BROWSER = 2
MOST_OF_AN_ADDRESS = 1000
# How many milliseconds a page waits before it connects again.
SOON, LATER = 250, 3000


def announce(topic: str) -> None:
    """Call it in the transaction of the change. It is one insert, which waits for no lock."""
    number = Notice.objects.create(topic=topic).pk
    if number % (NOTICES_KEPT // 10) == 0:
        old = Notice.objects.filter(pk__lte=number - NOTICES_KEPT)
        transaction.on_commit(old.delete, robust=True)


def present(topic: str, *, within: timedelta | None = None) -> set[int]:
    """The `present_as` of the topic's open pages. A change in it is news of the topic.

    `within`, of at most VISITS_KEPT, adds those who have left since that long ago.
    """
    return set(_visits(within).filter(topic=topic).values_list("who", flat=True))


def _visits(within: timedelta | None = None) -> QuerySet[Visit]:
    return Visit.objects.filter(until__gt=Now() - within if within else Now())


class Part(NamedTuple):
    version: str
    content: str | list[str]
    """The HTML of one element, or the ids of an element's children."""


Parts = dict[str, Part]
"""By the id of the element."""


def parts(contents: Mapping[str, str | list[str]]) -> Parts:
    return {
        id: Part(hashlib.blake2b(f"{id} {content}".encode(), digest_size=6).hexdigest(), content)
        for id, content in contents.items()
    }


def listed(id: str, children: Mapping[str, str]) -> Parts:
    """Rows that are sent one by one. Another part holds their parent, empty: `<ul id="ID">`."""
    return parts({**children, id: list(children)})


def for_page(drawn: Parts) -> dict[str, SafeString]:
    """For a template: each part's whole HTML, and `versions` for the attribute `data-versions`."""
    html = {id: part.content for id, part in drawn.items() if isinstance(part.content, str)}
    for id, part in drawn.items():
        if isinstance(part.content, list):
            start, rows = f' id="{id}">', "".join(html.pop(child) for child in part.content)
            html = {name: text.replace(start, start + rows) for name, text in html.items()}
    html["versions"] = " ".join(f"{id}:{part.version}" for id, part in drawn.items())
    return {id.replace("-", "_"): SafeString(text) for id, text in html.items()}


class Shared:
    """What many pages need is made by the first that asks for it, while the others wait."""

    def __init__(self, earlier: "Shared | None" = None, present: set[int] | None = None) -> None:
        self.present = present
        """What `present` gave at the latest change, if the worker has had to ask."""
        self._made: dict[Hashable, Any] = {}
        self._turns: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self.earlier: dict[Hashable, Any] = earlier._made if earlier else {}
        """What was made before the latest change."""

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The key of anything with text in it must include the language."""
        if key not in self._made:
            turn = self._turns[key]
            if not turn.acquire(blocking=False):
                with waiting.away_from_database():
                    turn.acquire()
            try:
                if key not in self._made:
                    self._made[key] = make()
            finally:
                turn.release()
        return cast(T, self._made[key])


Draw = Callable[[Shared], Parts | None]
"""All the parts that one visitor may see now, or None if their right to must be checked again."""


def stream(
    request: HttpRequest, topic: str, draw: Draw, *, gap: float = 0, present_as: int | None = None
) -> StreamingHttpResponse:
    """The answer to the script's POST, from a view that has checked the visitor's right to it.

    Changes within `gap` seconds of the last are sent together. Outside the server it does not
    wait, and the page asks again.
    """
    page = _Page(
        draw=draw,
        has=set(request.POST.get("has", "").split()),
        browser=request.session.session_key or limits.address(request),
        address=limits.address(request),
        present_as=present_as,
    )
    if not waiting.is_serving():
        events: Iterable[str] = _once(page, topic, SOON)
    elif _by_address[page.address] >= MOST_OF_AN_ADDRESS:
        events = _once(page, topic, LATER)
    else:
        events = _events(page, topic, gap, request.META["gunicorn.socket"].fileno())
    # Django's compression and nginx would each hold an event back until they had more.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


def end_when(is_stopping: Callable[[], bool]) -> None:
    """For the server, which would otherwise wait for the open pages when it is told to stop."""
    _reasons_to_end.append(is_stopping)


@dataclass(eq=False)
class _Page:
    draw: Draw
    has: set[str]
    browser: str
    address: str
    present_as: int | None
    language: str = field(default_factory=translation.get_language)
    woken: Event = field(default_factory=Event)
    is_new: bool = True
    retry: int | None = None

    def changes(self, shared: Shared) -> str | None:
        if (drawn := self.draw(shared)) is None:
            return None
        news = {id: part for id, part in drawn.items() if part.version not in self.has}
        gone = self.has - (versions := {part.version for part in drawn.values()})
        self.has = versions
        if not news and not gone:
            return ":\n\n"
        data = json.dumps(
            {"parts": news, "gone": [*gone]}, ensure_ascii=False, separators=(",", ":")
        )
        return f"data: {data}\n\n"

    def end(self, retry: int = SOON) -> None:
        self.retry = retry
        self.woken.set()


@dataclass
class _Topic:
    gap: float
    pages: set[_Page] = field(default_factory=set)
    state: object = None
    shared: Shared = field(default_factory=Shared)
    quiet_until: float = 0


_topics: dict[str, _Topic] = {}
_by_browser: dict[str, list[_Page]] = defaultdict(list)
_by_address = Counter[str]()
_reasons_to_end: list[Callable[[], bool]] = []
_one_at_a_time = threading.Lock()
_watcher: list[threading.Thread] = []


def _retry(milliseconds: int) -> str:
    return f"retry: {milliseconds}\n\n"


def _once(page: _Page, topic: str, retry: int) -> list[str]:
    _arrive(topic, page, seconds=retry / 1000)
    return [page.changes(Shared()) or "", _retry(retry)]


def _events(page: _Page, name: str, gap: float, socket: int) -> Iterator[str]:
    """It runs after the middleware has returned, so it sets its own time limit and language."""
    lasts = LASTS if page.present_as is None else VISIT_LASTS
    ends = time.monotonic() + lasts * random.uniform(0.7, 1)  # So that a class does not keep step.
    try:
        with _visiting(name, page), _listening(name, gap, page, socket) as topic:
            while (left := ends - time.monotonic()) > 0:
                is_woken = page.woken.wait(min(left, BEAT_EVERY))
                page.woken.clear()
                if page.retry:
                    break
                if not is_woken:
                    yield ":\n\n"
                    continue
                _wait_for_a_gap()
                with _time_limit(), translation.override(page.language):
                    event = page.changes(topic.shared)
                if event is None:
                    break
                yield event
    except Http404:  # The page's next request will say what has gone.
        pass
    except (Error, Refusal):  # Without a `retry`, the page says that it may be out of date.
        return
    yield _retry(page.retry or SOON)


def _wait_for_a_gap() -> None:
    """A change wakes a whole class. Drawn in one go, its pages would hold up the next guess."""
    with _one_at_a_time, gevent.Timeout(LONGEST_GIVING_WAY, False):
        gevent.idle()


def _time_limit() -> AbstractContextManager[None]:
    return waiting.database_limit(settings.DATABASE_TIMEOUT)


def _arrive(topic: str, page: _Page, *, seconds: float) -> int | None:
    if page.present_as is None:
        return None
    until = Now() + timedelta(seconds=AWAY_AFTER + seconds)
    visit = Visit.objects.create(topic=topic, who=page.present_as, until=until)
    if visit.pk % 100 == 0:
        Visit.objects.filter(until__lt=Now() - VISITS_KEPT).delete()
    return visit.pk


@contextmanager
def _visiting(topic: str, page: _Page) -> Iterator[None]:
    with _time_limit():
        visit = _arrive(topic, page, seconds=VISIT_LASTS)
    try:
        yield
    finally:
        if visit:
            with suppress(Error), _time_limit():
                until = Now() + timedelta(seconds=AWAY_AFTER)
                Visit.objects.filter(pk=visit, until__gt=until).update(until=until)


@contextmanager
def _listening(name: str, gap: float, page: _Page, socket: int) -> Iterator[_Topic]:
    topic = _topics.setdefault(name, _Topic(gap))
    topic.pages.add(page)
    _by_address[page.address] += 1
    (of_browser := _by_browser[page.browser]).append(page)
    for older in of_browser[:-MOST_OF_A_BROWSER]:
        older.end(LATER)
    if not _watcher:
        _watcher.append(threading.Thread(target=_watch, daemon=True))
        _watcher[0].start()
    # A browser sends nothing during a reply, so there is something to read only once it has left.
    hang_up = gevent.get_hub().loop.io(socket, 1)

    def has_left() -> None:
        hang_up.stop()
        page.end()

    hang_up.start(has_left)
    try:
        yield topic
    finally:
        hang_up.close()
        topic.pages.remove(page)
        of_browser.remove(page)
        _by_address[page.address] -= 1
        for kept, key, rest in (
            (_topics, name, topic.pages),
            (_by_browser, page.browser, of_browser),
            (_by_address, page.address, _by_address[page.address]),
        ):
            if not rest:
                del kept[key]


def _watch() -> None:
    """One for the worker, for as long as it has open pages."""
    looked = time.monotonic()
    try:
        while _topics:
            if any(reason() for reason in _reasons_to_end):
                _end_all(SOON)
            else:
                with _time_limit():
                    _look(since=looked)
            looked = time.monotonic()
            time.sleep(LOOK_EVERY)
    except Error:  # The server's upkeep logs an outage.
        _end_all(LATER)
    finally:
        _watcher.clear()


def _end_all(retry: int) -> None:
    for topic in _topics.values():
        for page in topic.pages:
            page.end(retry)


def _look(*, since: float) -> None:
    topics = dict(_topics)
    # Only a look that began after a page came can tell that what is shared is as new as the page.
    pages = {name: list(topic.pages) for name, topic in topics.items()}
    # A sum, because a notice with a lower id can be committed later.
    sums = dict(Notice.objects.filter(topic__in=topics).values_list("topic").annotate(Sum("pk")))
    visitors = defaultdict(set)
    if seen := {name for name in topics if any(p.present_as is not None for p in pages[name])}:
        for name, who in _visits().filter(topic__in=seen).values_list("topic", "who"):
            visitors[name].add(who)
    now = time.monotonic()
    for name, topic in topics.items():
        if now - since > 2:  # A notice may have come and been forgotten meanwhile.
            topic.state = None
        state = (sums.get(name), visitors[name])
        has_changed = state != topic.state
        if has_changed and now < topic.quiet_until:
            continue
        if has_changed:
            topic.state, topic.quiet_until = state, now + topic.gap
            topic.shared = Shared(topic.shared, visitors[name] if name in seen else None)
        for page in pages[name]:
            if has_changed or page.is_new:
                page.is_new = False
                page.woken.set()
