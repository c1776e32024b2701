"""The pytest plugin: holds a run to its request, and writes each result as an event.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from pathlib import Path
from traceback import walk_tb
from typing import Any

import mutate_imports
import mutate_probes
import pytest
from mutate_events import TARGETS, emit, is_requested, name_of, request

TMPDIR = os.environ["TMPDIR"]
FRAMES_SHOWN = 20

mutate_imports.follow_moves(request["moves"])

if "MUTATE_REPLIES" in os.environ:
    import mutate_server

    server: mutate_server.Server | None = mutate_server.Server(pytest.__version__)
else:
    server = None
    mutate_probes.begin_run()


def _error_line(text: str) -> str:
    """The exception, out of a traceback as pytest or Python prints it."""
    lines = [line for line in text.splitlines() if line.strip()] or ["no message"]
    marked = [line[1:].strip() for line in lines if line.startswith("E ")]
    return next((line for line in marked if "Error" in line.split(":")[0]), (marked or lines)[-1])


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> Generator[None, Any, None]:
    options = early_config.known_args_namespace
    # A threshold would fail a run of some files.
    if hasattr(options, "no_cov"):
        options.no_cov = True
        args.append("--no-cov")
    uses_xdist = getattr(options, "numprocesses", None)
    if uses_xdist and mutate_probes.tracer:
        emit("untraceable", message="the project runs its tests through xdist")
        os._exit(1)
    if server:
        if uses_xdist:
            server.decline("the project runs its tests through xdist")
        # Where xdist is installed, this plugin starts a thread for xdist's workers to talk to.
        reruns: Any = sys.modules.get("pytest_rerunfailures")
        if reruns:
            reruns.HAS_PYTEST_HANDLECRASHITEM = False
        server.checkpoint()
    outcome = yield
    if outcome.excinfo:
        error = outcome.excinfo[1]
        cause = error.__cause__ or error
        emit("unloadable", message=f"{type(cause).__name__}: {cause}")


@pytest.hookimpl(tryfirst=True)
def pytest_make_collect_report(collector: pytest.Collector) -> pytest.CollectReport | None:
    """A server starts with every file, and a run may want fewer."""
    if server and type(collector) is pytest.Module and not is_requested(collector.path):
        return pytest.CollectReport(collector.nodeid, "passed", None, [])
    return None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, None, None]:
    if server:
        if server.role != "run":
            _spare_each_run(session)
        server.tests_begin()
        session.config.option.maxfail = int(request["bail"])
        session.items = _selected(session.items)
        for item in session.items:
            if isinstance(item, pytest.Function):
                vars(item).update(repr_failure=_brief_failure, _repr_failure_py=_brief_failure)
    if mutate_probes.tracer:
        session.config.pluginmanager.register(mutate_probes.tracer)
    yield


def _brief_failure(excinfo: pytest.ExceptionInfo[BaseException], **_: object) -> str:
    """pytest's own account reads and parses the source of every frame."""
    places = ((frame.f_code, line) for frame, line in walk_tb(excinfo.tb))
    frames = [
        f"{code.co_filename}:{line}: in {code.co_name}"
        for code, line in places
        if "/_pytest/" not in code.co_filename and "/pluggy/" not in code.co_filename
    ]
    return "\n".join([*frames[-FRAMES_SHOWN:], f"E {excinfo.exconly(tryshort=True)}"])


def _spare_each_run(session: pytest.Session) -> None:
    """Before the forks: leaves out or does once what each of them would spend time on."""
    plugins = session.config.pluginmanager
    # All that these have left to do is to write a cache, which no later run reads.
    for name in ("lfplugin", "nfplugin", "stepwise"):
        if plugins.has_plugin(name):
            plugins.unregister(name=name)
    for item in session.items:
        _ = item.location


def _selected(items: list[pytest.Item]) -> list[pytest.Item]:
    if "tests" in request:
        wanted = {(test["file"], test["name"]) for test in request["tests"]}
        return [item for item in items if (str(item.path), name_of(item.nodeid)) in wanted]
    listed = {path: is_requested(path) for path in {item.path for item in items}}
    return [item for item in items if listed[item.path]]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    if not server:
        items[:] = _selected(items)


class Reporter:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.paths: dict[str, str] = {}
        self.results: dict[str, dict[str, Any]] = {}
        self.attempts: dict[str, int] = {}

    def _file(self, nodeid: str) -> str:
        return self.paths.get(nodeid) or os.path.normpath(self.root / nodeid.partition("::")[0])

    def _emit(self, nodeid: str) -> None:
        emit("test", file=self._file(nodeid), name=name_of(nodeid), **self.results[nodeid])

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self.paths[item.nodeid] = str(item.path)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            file = self._file(report.nodeid)
            is_module = os.path.isfile(file) and is_requested(Path(file))
            emit(
                "unloadable",
                file=file if is_module else None,
                message=_error_line(report.longreprtext),
            )
        elif report.skipped:
            emit("test", file=self._file(report.nodeid), name="", status="skipped")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        earlier = self.results.get(nodeid, {})
        retried = earlier.get("status") == "rerun"
        if not retried:
            self.attempts[nodeid] = self.attempts.get(nodeid, 0) + 1
        identity = f"{self.attempts[nodeid]} {nodeid}"
        self.results[nodeid] = {
            "id": identity,
            "status": "running",
            "retried": retried,
            "seconds": 0,
        }
        self._emit(nodeid)
        mutate_probes.time_test(begins=True)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.nodeid not in self.results:
            self.pytest_runtest_logstart(report.nodeid)
        result = self.results[report.nodeid]
        result["seconds"] += report.duration
        if str(report.outcome) == "rerun":
            result.update(status="rerun", retried=True)
        elif report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            result.setdefault(
                "message", crash.message if crash else _error_line(report.longreprtext)
            )
            result["status"] = "failed"
            self._emit(report.nodeid)
        elif result["status"] == "failed" or type(report) is not pytest.TestReport:
            return  # a subtest that passes or is skipped says nothing of its test
        elif report.skipped or hasattr(report, "wasxfail"):
            result["status"] = "skipped"
        elif report.when == "call":
            result["status"] = "passed"

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        mutate_probes.time_test(begins=False)
        self._emit(nodeid)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        emit("outside", message=excinfo.exconly())

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        yield
        if mutate_probes.tracer:
            mutate_probes.tracer.end()
        if not server:
            emit("version", message=pytest.__version__)
            emit("interpreter", message=sys.executable)
            for target, copy in mutate_imports.other_copies(TARGETS):
                emit("copy", file=target, message=copy)
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            emit("began")
        emit("end")
        # Only a run that may show a survivor has to end as a cold one does.
        if server and (session.testsfailed or "tests" in request):
            sys.stdout.flush()
            os._exit(session.exitstatus)


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    # What one run leaves there must not choose the tests of the next, or of the user.
    if getattr(config, "cache", None):
        config.cache._cachedir = Path(TMPDIR, "pytest-cache")
    if not hasattr(config, "workerinput"):  # xdist's workers report through their controller
        config.pluginmanager.register(Reporter(config.rootpath))
