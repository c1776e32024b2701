"""The Python end of the protocol in runner/events.h."""

from __future__ import annotations

import os

# By name, since tests replace what modules hold.
from json import dumps, loads
from os import close, write
from os import open as open_descriptor
from typing import Any

_REQUEST_PATH = os.environ["MUTATE_REQUEST"]

request: dict[str, Any] = {}


def read_request() -> None:
    with open(_REQUEST_PATH, encoding="utf-8") as file:
        fresh = loads(file.read())
    request.clear()
    request.update(fresh)


def is_requested(path: object, files: list[str] | None = None) -> bool:
    return any(f"{path}/".startswith(f"{listed}/") for listed in files or request["files"])


def name_of(nodeid: str) -> str:
    return nodeid.partition("::")[2] or nodeid


def emit(event: str, **fields: object) -> None:
    # Opened each time, since a test may close every descriptor.
    report = open_descriptor(request["report"], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    write(report, (dumps({"event": event, **fields}) + "\n").encode())
    close(report)


read_request()
with open(request["targets"], encoding="utf-8") as _file:
    TARGETS: list[str] = loads(_file.read())
