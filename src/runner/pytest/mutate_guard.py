"""The allow-list of the fork server: what a process may have done, and may hold, for each of its
forks to be as good as a new process."""

from __future__ import annotations

import os
import re
import shutil
import signal
import stat
import sys
from collections.abc import Callable
from typing import Any

# Audit events that only read, or that change nothing outside the process's own memory.
HARMLESS_EVENTS = re.compile(
    r"import|exec|compile|time\.sleep|setopencodehook|ctypes\.dlopen|socket\.gethostname"
    r"|os\.(listdir|scandir|walk|putenv|unsetenv|chdir|getxattr|listxattr)"
    r"|(array|builtins|code|cpython|function|gc|glob|marshal|object|pathlib|pickle|sys)\..*"
    r"|tempfile\..*"
)
WRITES = frozenset("open os.mkdir os.remove os.rename os.rmdir os.chmod".split())
# These start afresh in a fork, or use the process id only in a temporary name or a log.
KNOW_OF_FORKS = re.compile(
    r"(_pytest|asyncio|concurrent\.futures|execnet|logging|random|tempfile|threading|uuid)(\..*)?"
)
OWN_PROCESS = re.compile(r"/proc/(self|thread-self|\d+)\b")
TMPDIR = os.environ["TMPDIR"]
STREAMS = [os.fstat(descriptor) for descriptor in range(3)]


def is_harmless(event: str, arguments: tuple[Any, ...]) -> bool:
    if event not in WRITES:
        return bool(HARMLESS_EVENTS.fullmatch(event))
    path = str(arguments[0])
    if event == "open" and (path.isdigit() or not arguments[2] & (os.O_ACCMODE | os.O_CREAT)):
        return not OWN_PROCESS.match(path)
    # What is written to TMPDIR must be gone again before a fork.
    return path == os.devnull or "__pycache__" in path or f"{path}/".startswith(f"{TMPDIR}/")


def follow_identity(on_use: Callable[[str], None]) -> Callable[[], None]:
    """Tells of calls that would come out otherwise in a fork, until its result is called."""
    following = True

    def follow(name: str) -> None:
        original = getattr(os, name)

        def followed(*arguments: Any, **options: Any) -> Any:
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if following and not KNOW_OF_FORKS.fullmatch(caller):
                on_use(f"uses os.{name} in {caller}")
            return original(*arguments, **options)

        setattr(os, name, followed)
        originals[name] = (original, followed)

    def stop() -> None:
        nonlocal following
        following = False
        for name, (original, followed) in originals.items():
            if getattr(os, name) is followed:
                setattr(os, name, original)

    originals: dict[str, tuple[Any, Any]] = {}
    for name in ("getpid", "getppid", "register_at_fork"):
        follow(name)
    return stop


def clear_temporary_files() -> None:
    """Of a scout that has given up."""
    shutil.rmtree(TMPDIR)
    os.mkdir(TMPDIR, 0o700)


def open_files() -> list[tuple[int, os.stat_result]]:
    found = []
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if os.path.exists(f"/proc/self/fd/{descriptor}"):
            found.append((descriptor, os.fstat(descriptor)))
    return found


def _can_be_shared(status: os.stat_result) -> bool:
    """A device such as /dev/null, a standard stream, or an empty temporary file, as pytest captures with."""
    if stat.S_ISCHR(status.st_mode) or any(os.path.samestat(status, each) for each in STREAMS):
        return True
    return stat.S_ISREG(status.st_mode) and not status.st_nlink and not status.st_size


def find_obstacle(own: set[int]) -> str | None:
    """What the process holds that a fork would lose, or would share with other forks."""
    for descriptor, status in open_files():
        if descriptor not in own and not _can_be_shared(status):
            return f"keeps {os.readlink(f'/proc/self/fd/{descriptor}')} open"
    with open("/proc/self/maps", encoding="latin-1") as maps:
        if re.search(r"^\S+ .w.s ", maps.read(), re.MULTILINE):
            return "maps shared memory"
    timers = (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF)
    if any(signal.getitimer(timer)[0] for timer in timers):
        return "sets a timer"
    if os.listdir(TMPDIR):
        return "leaves a temporary file"
    with open(f"/proc/self/task/{os.getpid()}/children", encoding="ascii") as children:
        if children.read():
            return "starts a process"
    if len(os.listdir("/proc/self/task")) > 1:
        # A library that is made for forks, such as OpenBLAS, ends its threads before one.
        probe = os.fork()
        if not probe:
            os._exit(0)
        os.waitpid(probe, 0)
    return "starts a thread" if len(os.listdir("/proc/self/task")) > 1 else None
