"""Runs a file of these tests under pytest, and prints TAP for meson."""

import os
import signal
import sys
import tempfile

sys.dont_write_bytecode = True
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"

# mutate goes on ignoring what its parent ignores, as under nohup, but tests send it these.
for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGTSTP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)

import pytest  # noqa: E402


class Tap:
    def __init__(self):
        self.out = os.fdopen(os.dup(1), "w", buffering=1)
        self.number = 0
        self.reports = []

    def pytest_collection_finish(self, session):
        print(f"1..{len(session.items)}", file=self.out)

    def pytest_runtest_logreport(self, report):
        self.reports.append(report)

    def pytest_runtest_logfinish(self, nodeid):
        reports, self.reports = self.reports, []
        self.number += 1
        name = nodeid.partition("::")[2].replace("\\", "\\\\").replace("#", "\\#")
        failures = [report.longreprtext for report in reports if report.failed]
        skipped = " # SKIP" if any(report.skipped for report in reports) else ""
        print(f"{'not ' * bool(failures)}ok {self.number} - {name}{skipped}", file=self.out)
        for line in "\n".join(failures).splitlines():
            print(f"# {line}", file=self.out)


tap = Tap()
os.dup2(2, 1)
with tempfile.TemporaryDirectory() as base:
    options = ["-q", "-p", "no:cacheprovider", "--tb=short", f"--basetemp={base}/tests"]
    # Under mutate, one failure is all that a run is asked for.
    options += ["-x"] if "MUTATE_WORKER" in os.environ else []
    sys.exit(pytest.main([*options, *sys.argv[1:]], [tap]))
