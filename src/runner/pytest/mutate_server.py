"""pytest as a fork server, which forks as late as is known to be safe.

At each checkpoint the process stays behind, and a fork of it goes on with the clean code. That
scout gives up at the first thing beyond the allow-list. The last process to stay behind serves.
The checkpoints are before the plugins, before the conftest files, before a target is first read,
and after collection. The last of them passes back the mutants that mutate_swap cannot put in place,
and the runs of files that it has not collected.
"""

from __future__ import annotations

import gc
import os
import random
import stat
import sys
from hashlib import sha256
from importlib.util import cache_from_source
from typing import Any, Literal, NoReturn

import mutate_guard
import mutate_probes
from mutate_events import TARGETS, emit, is_requested, read_request, request
from mutate_swap import Swapper

KNOWN_VERSIONS = ("7.", "8.", "9.")
REQUESTS = os.environ.pop("MUTATE_REQUESTS")
REPLIES = os.environ.pop("MUTATE_REPLIES")
LOG = os.dup(2)


def _reply(line: str) -> None:
    with open(REPLIES, "w", encoding="utf-8") as replies:
        replies.write(line + "\n")


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class Forker:
    """Forks children that each start from the same state."""

    def __init__(self) -> None:
        self.random = random.getstate()  # the module seeds itself anew in a child
        self.temporary = [
            descriptor
            for descriptor, status in mutate_guard.open_files()
            if stat.S_ISREG(status.st_mode) and not status.st_nlink
        ]
        gc.freeze()

    def fork(self) -> int:
        """Children share open files with their parent, such as pytest's captured output."""
        for descriptor in self.temporary:
            os.lseek(descriptor, 0, os.SEEK_SET)
            os.ftruncate(descriptor, 0)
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
        self.role: Literal["scout", "busy", "run"] = "busy"
        self.targets = {path: path for path in TARGETS}
        self.targets.update({cache_from_source(path): path for path in TARGETS})
        self.names = {os.path.basename(path) for path in self.targets}
        self.swapper = Swapper(TARGETS)
        # Leads to the process that stayed behind at the last checkpoint.
        self.back = -1
        if not version.startswith(KNOWN_VERSIONS):
            self.decline(f"mutate has no shortcut for pytest {version}")
        files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
        if any(self._target(file) for file in files):
            self.decline("a target is imported before pytest's plugins are")
        sys.addaudithook(self._audit)
        self.stop_following = mutate_guard.follow_identity(self._give_up)
        self.role = "scout"
        self.checkpoint()

    def decline(self, why: str) -> NoReturn:
        self.role = "busy"
        emit("outside", message=why)  # in case a run is the first to come this far
        _reply(why)
        os._exit(0)

    def _target(self, path: object) -> str | None:
        name = os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else ""
        if os.path.basename(name) not in self.names:
            return None
        return self.targets.get(os.path.realpath(name))

    def _give_up(self, what: str) -> None:
        if self.role == "scout":
            os.write(LOG, f"mutate: the start-up {what}, so each run repeats that part\n".encode())
            os._exit(0)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self.role == "busy" or (self.role == "run" and event != "open"):
            return
        target = self._target(arguments[0]) if event == "open" else None
        if self.role == "scout" and not mutate_guard.is_harmless(event, arguments):
            self._give_up(
                f"uses {event} on {arguments[0]}"
                if event in mutate_guard.WRITES
                else f"uses {event}"
            )
        if self.role == "scout" and target and not self.swapper.read:
            self.checkpoint()
        if self.role == "scout" and target:
            self.swapper.note_read(target, imported=sys._getframe(1).f_code.co_name == "get_data")
        elif self.role == "scout" and event == "object.__getattr__" and arguments[1] == "__code__":
            self.role = "busy"
            self.swapper.note_inspected(arguments[0], sys._getframe(1))
            self.role = "scout"
        elif target and not str(arguments[0]).endswith(".pyc"):
            self.role = "busy"
            emit("loaded", file=target, sha256=sha256(_read(target)).hexdigest())
            self.role = "run"

    def _stay_behind(self) -> Forker:
        self.role = "busy"
        obstacle = mutate_guard.find_obstacle({self.back})
        if obstacle and self.back < 0:
            self.decline(f"before its plugins are loaded, pytest {obstacle}")
        if obstacle:
            self.role = "scout"
            self._give_up(obstacle)
        return Forker()

    def _become_run(self, *descriptors: int) -> None:
        for descriptor in (*descriptors, self.back, LOG):
            if descriptor >= 0:
                os.close(descriptor)
        self.stop_following()
        read_request()
        mutate_probes.begin_run()

    def _serve(self, forker: Forker, requests: int) -> bool:
        """Returns True in a run, or False when no more requests will come."""
        while os.read(requests, 1):
            if forker.run():
                self._become_run(requests)
                self.role = "run"
                return True
        return False

    def checkpoint(self) -> None:
        """Returns in a scout, or in a run. Once a target is read, only `tests_begin` is one."""
        if self.role != "scout" or self.swapper.read:
            return
        forker = self._stay_behind()
        from_scout, to_here = os.pipe()
        scout = forker.fork()
        if not scout:
            os.close(from_scout)
            if self.back >= 0:
                os.close(self.back)
            self.back = to_here
            self.role = "scout"
            return
        os.close(to_here)
        if not self._serve(forker, from_scout):
            os.close(from_scout)
            os.waitpid(scout, 0)
            mutate_guard.clear_temporary_files()
            _reply("ready")
            if not self._serve(forker, os.open(REQUESTS, os.O_RDWR)):
                os._exit(0)

    def tests_begin(self) -> None:
        """Returns only in a run."""
        if self.role != "scout":
            return
        self.role = "busy"
        self.swapper.stop()
        forker = self._stay_behind()
        requests = os.open(REQUESTS, os.O_RDWR)
        collected = request["files"]
        _reply("ready")
        while os.read(requests, 1):
            read_request()
            sources = {
                path: _read(path) for path in request["planted"] if path in self.swapper.read
            }
            is_ready = all(is_requested(path, collected) for path in request["files"])
            swaps = self.swapper.plan(sources) if is_ready else None
            if swaps is None:
                os.write(self.back, b"\n")
            elif forker.run():
                break
        self._become_run(requests)
        for function, code in swaps or []:
            function.__code__ = code
        for path, source in sources.items():
            emit("loaded", file=path, sha256=sha256(source).hexdigest())
        self.role = "run"
