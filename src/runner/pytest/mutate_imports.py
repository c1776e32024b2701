"""Where Python finds the project's modules."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator


def _moved(path: str, moves: dict[str, str]) -> str | None:
    real = os.path.realpath(path)
    for old, new in moves.items():
        if f"{real}/".startswith(f"{old}/"):
            return new + real[len(old) :]
    return None


def follow_moves(moves: dict[str, str]) -> None:
    """Points editable installs at the workspace's copy, here and in child processes."""
    search = []
    for index, entry in enumerate(sys.path if moves else []):
        moved = _moved(entry, moves)
        if moved:
            sys.path[index] = moved
            search.append(moved)
    for finder in sys.meta_path if moves else []:
        # The tables of setuptools' finder, and of the `editables` package's.
        module = sys.modules.get(getattr(finder, "__module__", ""))
        table = getattr(module, "MAPPING", None) or getattr(finder, "_redirections", {})
        for name, path in table.items():
            moved = _moved(path, moves)
            if moved:
                table[name] = moved
                search.append(os.path.dirname(moved.removesuffix("/__init__.py")))
    if search:
        os.environ["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"], *search])


def other_copies(targets: list[str]) -> Iterator[tuple[str, str]]:
    """Each target whose module was loaded from another file, with that file."""
    for target in targets:
        folder, name = os.path.split(target.removesuffix(".py").removesuffix("/__init__"))
        while os.path.exists(os.path.join(folder, "__init__.py")):
            folder, package = os.path.split(folder)
            name = f"{package}.{name}"
        file = getattr(sys.modules.get(name), "__file__", None)
        standard = name.partition(".")[0] in getattr(sys, "stdlib_module_names", ())
        if file and not standard and os.path.realpath(file) != target:
            yield target, file
