"""Runs first in a file that has probes. Where the runner does not listen, they write to a file."""

import builtins
import os
import time

HITS: str
LOAD: int
quiet_until: dict = {}  # type: ignore[type-arg]


def write_hit(number: int) -> None:
    if time.monotonic() > quiet_until.get(number, 0):
        quiet_until[number] = time.monotonic() + 0.002
        hits = os.open(HITS, os.O_WRONLY | os.O_APPEND)  # noqa: F821
        os.write(hits, b"%7d\n" % number)
        os.close(hits)


vars(builtins)["__mutate_alone__"] = write_hit
vars(builtins).setdefault("__mutate__", write_hit)(LOAD)  # noqa: F821
