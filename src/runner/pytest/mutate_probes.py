"""Listens to the probes in the targets: traces which test fires which, or stops a test that spins."""

from __future__ import annotations

import builtins
import linecache
import os
import signal
import sys
from collections import deque
from collections.abc import Generator
from io import FileIO
from os import stat
from resource import RUSAGE_CHILDREN, getrusage
from signal import getitimer, setitimer
from typing import Any

import pytest
from mutate_events import TARGETS, emit, name_of, request

RUNAWAY_HITS = 20000
# A test with an alarm that is this near is left to it, as it would be in a cold run.
ALARM_SECONDS = 30

Span = dict[str, Any]

_last_hits: deque[int] = deque(maxlen=RUNAWAY_HITS)
tracer: Tracer | None = None


def _on_impatience(*_: object) -> None:
    is_runaway = len(_last_hits) == RUNAWAY_HITS
    has_alarm = 0 < getitimer(signal.ITIMER_REAL)[0] < ALARM_SECONDS
    if not has_alarm and (is_runaway or request["watch"] != "counted"):
        emit("stopped", runaway=is_runaway)
        os._exit(1)


def begin_run() -> None:
    global tracer
    if request["watch"] == "traced":
        tracer = Tracer()
    elif request["watch"]:
        vars(builtins)["__mutate__"] = _last_hits.append
    if request["watch"] and request["patience"]:
        signal.signal(signal.SIGVTALRM, _on_impatience)


def time_test(begins: bool) -> None:
    if request["watch"] and request["patience"]:
        _last_hits.clear()
        seconds = request["patience"] if begins else 0
        setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


def _children() -> tuple[int, bytes]:
    """Changes whenever a child process starts or ends."""
    with FileIO("/proc/thread-self/children") as children:
        return getrusage(RUSAGE_CHILDREN).ru_minflt, children.read()


class Tracer:
    """Cuts the run into spans, and gives each to the test or the wide fixtures that it was for."""

    def __init__(self) -> None:
        self.hit: set[int] = set()
        self.heard = 0
        self.children = _children()
        self.names = {os.path.basename(path) for path in TARGETS}
        self.read: set[str] = set()
        self.owners: list[list[Span]] = []
        # For each wide fixture that is set up: its spans, and the tests that have used it.
        self.fixtures: dict[Any, tuple[list[Span], list[pytest.Item]]] = {}
        self.test: list[Span] = []
        vars(builtins)["__mutate__"] = self.hit.add
        os.register_at_fork(after_in_child=self.release)
        sys.addaudithook(self.audit)

    @staticmethod
    def release() -> None:
        """From here on, the probes write to their file."""
        if "__mutate_alone__" in vars(builtins):
            vars(builtins)["__mutate__"] = vars(builtins)["__mutate_alone__"]
        else:
            vars(builtins).pop("__mutate__", None)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or os.path.basename(str(arguments[0])) not in self.names:
            return
        is_import = sys._getframe(1).f_code.co_name in ("get_data", "_read")
        if not is_import and os.path.realpath(arguments[0]) in TARGETS:
            self.read.add(str(arguments[0]))

    def turn_to(self, owners: list[list[Span]]) -> None:
        probes, heard, children = list(self.hit), stat(request["hits"]).st_size, _children()
        self.hit.difference_update(probes)
        span: Span = {"probes": probes, "from": self.heard, "to": heard}
        span.update(read=bool(self.read), spawned=children != self.children)
        if probes or heard > self.heard or span["read"] or span["spawned"]:
            for owner in self.owners:
                owner.append(span)
            if not self.owners:
                emit("executed", **span)
        while self.read:
            linecache.cache.pop(self.read.pop(), None)  # so that its next reader is seen too
        self.heard, self.children, self.owners = heard, children, owners

    @staticmethod
    def tell(item: pytest.Item, spans: list[Span]) -> None:
        for span in spans:
            emit("executed", file=str(item.path), name=name_of(item.nodeid), **span)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, None, None]:
        self.test = []
        self.turn_to([self.test])
        yield
        self.turn_to([])
        self.tell(item, self.test)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_teardown(self, item: Any) -> Generator[None, None, None]:
        for fixture in getattr(getattr(item, "_request", None), "_fixture_defs", {}).values():
            if fixture in self.fixtures:
                self.fixtures[fixture][1].append(item)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        if fixturedef.scope == "function":
            yield
            return
        spans: list[Span] = []
        self.fixtures[fixturedef] = (spans, [])
        before = self.owners
        self.turn_to([*before, spans])
        yield
        self.turn_to(before)
        fixturedef.addfinalizer(lambda: self.turn_to([spans]))

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        if fixturedef in self.fixtures:
            self.turn_to([self.test])
            spans, users = self.fixtures.pop(fixturedef)
            for item in users:
                self.tell(item, spans)

    def end(self) -> None:
        self.owners = []
        self.release()
        self.turn_to([])
        emit("executed")
