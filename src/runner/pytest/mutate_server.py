"""pytest as a fork server, which forks as late as is safe.

The early server stops just before the first thing that a run must do for itself: reading a target,
starting a thread or a process, writing a file. Its child, the late server, goes on with the clean
code to the end of collection, and takes the mutants that mutate_swap can put in place there.
"""

from __future__ import annotations

import gc
import os
import random
import stat
import sys
import threading
from hashlib import sha256
from importlib.util import cache_from_source
from typing import Any, Literal, NoReturn

from mutate_events import emit, read_request, request
from mutate_swap import Swapper

KNOWN_VERSIONS = ("7.", "8.", "9.")
SIDE_EFFECTS = frozenset(
    "_thread.start_new_thread _thread.start_joinable_thread os.exec os.fork os.posix_spawn "
    "os.system subprocess.Popen socket.__new__ sqlite3.connect os.mkdir os.remove "
    "os.rename os.symlink os.link os.chmod".split()
)
WATCHED = SIDE_EFFECTS | {"open"}
REQUESTS = os.environ.pop("MUTATE_REQUESTS")
REPLIES = os.environ.pop("MUTATE_REPLIES")


def _reply(line: str) -> None:
    with open(REPLIES, "w", encoding="utf-8") as replies:
        replies.write(line + "\n")


def _decline(why: str) -> NoReturn:
    _reply(why)
    os._exit(0)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class Forker:
    """Forks children that each start from the same state."""

    def __init__(self) -> None:
        self.random = random.getstate()  # the module seeds itself anew in a child
        self.files = []
        for descriptor in map(int, os.listdir("/proc/self/fd")):
            try:
                status = os.fstat(descriptor)
            except OSError:
                continue
            if stat.S_ISREG(status.st_mode):
                self.files.append((descriptor, os.lseek(descriptor, 0, os.SEEK_CUR), status))
        gc.freeze()

    def fork(self) -> int:
        """Children share open files with their parent, such as pytest's captured output."""
        for descriptor, offset, status in self.files:
            os.lseek(descriptor, offset, os.SEEK_SET)
            if not status.st_nlink:
                os.ftruncate(descriptor, status.st_size)
        child = os.fork()
        if not child:
            random.setstate(self.random)
        return child

    def run(self) -> bool:
        """Returns True in the child. The parent waits for it, and answers mutate."""
        child = self.fork()
        if child:
            _reply(f"done {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}")
        return not child


class Server:
    def __init__(self, version: str) -> None:
        self.role: Literal["starting", "busy", "late", "run"] = "starting"
        self.in_project = False
        self.targets = {path: path for path in request["targets"]}
        self.targets.update({cache_from_source(path): path for path in request["targets"]})
        self.names = {os.path.basename(path) for path in self.targets}
        self.swapper = Swapper(request["targets"])
        self.to_early = -1
        if not version.startswith(KNOWN_VERSIONS):
            _decline(f"mutate has no shortcut for pytest {version}")
        files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
        if any(self._target(file) for file in files):
            _decline("a target is imported before pytest's plugins are")
        sys.addaudithook(self._audit)
        # Python's own event comes when the thread is half made, which is too late for a fork.
        start = threading.Thread.start

        def announce_and_start(thread: threading.Thread) -> None:
            sys.audit("_thread.start_new_thread")
            start(thread)

        setattr(threading.Thread, "start", announce_and_start)  # noqa: B010

    def _target(self, path: object) -> str | None:
        name = os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else ""
        if os.path.basename(name) not in self.names:
            return None
        return self.targets.get(os.path.realpath(name))

    def _is_side_effect(self, event: str, arguments: tuple[Any, ...]) -> bool:
        subject = str(arguments[0]) if arguments else ""
        if not self.in_project or "__pycache__" in subject or subject == os.devnull:
            return False
        return event != "open" or (not subject.isdigit() and arguments[2] & os.O_ACCMODE != 0)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in WATCHED or self.role == "busy":
            return
        target = self._target(arguments[0]) if event == "open" else None
        if self.role == "starting" and (target or self._is_side_effect(event, arguments)):
            self._serve_early(with_late=bool(target))
        if self.role == "late" and self._is_side_effect(event, arguments):
            os._exit(0)
        if self.role == "late" and target:
            self.swapper.note_read(target, imported=sys._getframe(1).f_code.co_name == "get_data")
        if self.role == "run" and target and not str(arguments[0]).endswith(".pyc"):
            self.role = "busy"
            emit("loaded", file=target, sha256=sha256(_read(target)).hexdigest())
            self.role = "run"

    def _serve_early(self, with_late: bool) -> None:
        """Returns only in a child."""
        self.role = "busy"
        if threading.active_count() > 1:
            _decline("a plugin starts a thread, which a fork would lose")
        forker = Forker()
        from_late, self.to_early = os.pipe()
        if with_late and not forker.fork():
            self.swapper.start()
            self.role = "late"
            return
        os.close(self.to_early)
        if not self._serve(forker, from_late):
            _reply("ready")
            self._serve(forker, os.open(REQUESTS, os.O_RDWR))

    def _serve(self, forker: Forker, requests: int) -> bool:
        """Returns True in a child, or False when no more requests will come."""
        while os.read(requests, 1):
            if forker.run():
                os.close(requests)
                read_request()
                self.role = "run"
                return True
        return False

    def _serve_late(self) -> None:
        """Returns only in a child."""
        self.role = "busy"
        self.swapper.stop()
        forker = Forker()
        requests = os.open(REQUESTS, os.O_RDWR)
        _reply("ready")
        while os.read(requests, 1):
            sources = {target: _read(target) for target in self.swapper.read}
            swaps = self.swapper.plan(sources)
            if swaps is None:
                os.write(self.to_early, b"\n")
            elif forker.run():
                break
        os.close(requests)
        os.close(self.to_early)
        read_request()
        for function, code in swaps or []:
            function.__code__ = code
        for target, source in sources.items():
            emit("loaded", file=target, sha256=sha256(source).hexdigest())
        self.role = "run"

    def project_code_begins(self, distributed: bool) -> None:
        if distributed:
            _decline("the project runs its tests through xdist")
        # Where xdist is installed, this plugin starts a thread for xdist's workers to talk to.
        reruns: Any = sys.modules.get("pytest_rerunfailures")
        if reruns:
            reruns.HAS_PYTEST_HANDLECRASHITEM = False
        self.in_project = True

    def tests_begin(self) -> None:
        if self.role == "starting":
            self._serve_early(with_late=False)
        elif self.role == "late":
            self._serve_late()
