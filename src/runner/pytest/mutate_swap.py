"""Puts a mutant into a process that has imported the clean code, where that is provably the same
as having imported the mutant: the two differ only in the bodies of functions that have not run."""

from __future__ import annotations

import gc
import inspect
import os
import re
import sys
from types import (
    AsyncGeneratorType,
    CellType,
    CodeType,
    CoroutineType,
    FrameType,
    FunctionType,
    GeneratorType,
)

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR

SUSPENDED = {GeneratorType: "gi_code", CoroutineType: "cr_code", AsyncGeneratorType: "ag_code"}

# These look only at a function's name, place and parameters.
SEE_ONLY_OUTSIDE = re.compile(
    r"inspect\.(_signature_\w+|_has_code_flag|getfile)|_pytest\..*|typing\.\w+|dataclasses\.\w+"
)

Swaps = list[tuple[FunctionType, CodeType]]


def _compile(source: bytes, like: CodeType) -> CodeType | None:
    try:
        return compile(source, like.co_filename, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _outside(code: CodeType) -> object:
    """What a function shows of its code without being called."""
    count = code.co_argcount + code.co_kwonlyargcount
    count += bool(code.co_flags & inspect.CO_VARARGS) + bool(code.co_flags & inspect.CO_VARKEYWORDS)
    closure = tuple(CellType() for _ in code.co_freevars)
    doc = FunctionType(code, {}, closure=closure).__doc__
    counts = (code.co_argcount, code.co_posonlyargcount, code.co_flags)
    return code.co_name, counts, code.co_varnames[:count], code.co_freevars, doc


def _inside(code: CodeType) -> object:
    """What a code object does, apart from its line numbers and the code nested in it."""
    constants = [None if isinstance(each, CodeType) else repr(each) for each in code.co_consts]
    handlers = getattr(code, "co_exceptiontable", None)
    return code.co_code, constants, code.co_names, code.co_varnames, code.co_cellvars, handlers


class Swapper:
    def __init__(self, targets: list[str]) -> None:
        self.targets = targets
        self.real_paths: dict[str, str] = {}
        # The targets that were read, each with whether only imports read it.
        self.read: dict[str, bool] = {}
        self.modules: dict[str, CodeType] = {}
        self.ran: set[CodeType] = set()
        self.inspected: set[CodeType] = set()
        self.functions: dict[str, list[FunctionType]] = {target: [] for target in targets}
        self.traced = False
        self.last: tuple[dict[str, bytes], Swaps | None] = ({}, [])

    def _target_of(self, code: CodeType) -> str | None:
        name = code.co_filename
        if name not in self.real_paths:
            self.real_paths[name] = os.path.realpath(name)
        return self.real_paths[name] if self.real_paths[name] in self.functions else None

    def _trace(self, frame: FrameType, _event: str, _argument: object) -> None:
        target = self._target_of(frame.f_code)
        if target:
            self.ran.add(frame.f_code)
            if frame.f_code.co_name == "<module>":
                self.modules[target] = frame.f_code

    def note_read(self, target: str, imported: bool) -> None:
        if not self.read:
            sys.settrace(self._trace)
        self.read[target] = imported and self.read.get(target, True)

    def note_inspected(self, function: object, caller: FrameType) -> None:
        """Something has read a function's code, and may have kept what it found."""
        module = caller.f_globals.get("__name__", "")
        if type(function) is FunctionType and not (
            SEE_ONLY_OUTSIDE.fullmatch(f"{module}.{caller.f_code.co_name}")
        ):
            self.inspected.add(function.__code__)

    def stop(self) -> None:
        self.traced = sys.gettrace() == self._trace
        if self.traced:
            sys.settrace(None)
        gc.unfreeze()
        for each in gc.get_objects():
            target = self._target_of(each.__code__) if type(each) is FunctionType else None
            if target:
                self.functions[target].append(each)
            if type(each) in SUSPENDED:  # it keeps its code, even if it has not started
                self.ran.add(getattr(each, SUSPENDED[type(each)]))
        for target, module in list(self.modules.items()):
            with open(target, "rb") as file:
                # An import hook may have made other code of the same source.
                if _compile(file.read(), module) != module:
                    del self.modules[target]

    def _pair(self, old: CodeType, new: CodeType, pairs: dict[CodeType, CodeType]) -> bool:
        if pairs.setdefault(old, new) != new:
            return False
        if old == new:
            return all(self._pair(each, each, pairs) for each in _nested(old))
        if old in self.inspected or _outside(old) != _outside(new):
            return False
        if old not in self.ran:
            return True
        if old.co_flags & RESUMABLE and _nested(old) or _inside(old) != _inside(new):
            return False
        return all(self._pair(a, b, pairs) for a, b in zip(_nested(old), _nested(new)))

    def _swaps_for(self, target: str, source: bytes) -> Swaps | None:
        old = self.modules.get(target)
        if not (old and self.traced and self.read.get(target)):
            return None
        new = _compile(source, old)
        if not new:
            return None
        pairs: dict[CodeType, CodeType] = {}
        functions = self.functions[target]
        if not self._pair(old, new, pairs) or any(each.__code__ not in pairs for each in functions):
            return None
        return [(each, pairs[each.__code__]) for each in functions]

    def plan(self, sources: dict[str, bytes]) -> Swaps | None:
        """How to get from the clean code to these sources, or None if a swap cannot."""
        if sources and self.last[0] != sources:
            parts = [self._swaps_for(target, source) for target, source in sources.items()]
            swaps = [swap for part in parts for swap in part or []]
            self.last = (sources, None if None in parts else swaps)
        return self.last[1] if sources else []
