"""Says where probes go in Python files. language/probes.h describes what goes in and out."""

from __future__ import annotations

import ast
import itertools
import json
import re
import sys
import warnings
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR
from pathlib import Path
from types import CodeType
from typing import Any

from module_state import FUNCTIONS, ModuleState

BOM = b"\xef\xbb\xbf"
COMPOUND = re.compile(r"\s*((if|while|for|try|with|def|class|async)\b|@)")
ENDLESS = re.compile(r"\bwhile +(True|1) *:")
PRELUDE = Path(__file__).with_name("prelude.py").read_text(encoding="utf-8")

probes: list[dict[str, Any]] = []


class Text:
    def __init__(self, code: bytes) -> None:
        self.code = code
        self.tree = ast.parse(code)
        self.lines = [0, 0, *itertools.accumulate(map(len, code.splitlines(keepends=True)))]
        self.lines[1] = len(BOM) if code.startswith(BOM) else 0

    def start(self, node: Any) -> int:
        decorators = getattr(node, "decorator_list", None)
        if decorators:
            return self.code.rindex(b"@", 0, self.start(decorators[0]))
        return int(self.lines[node.lineno] + node.col_offset)

    def end(self, node: Any) -> int:
        return int(self.lines[node.end_lineno] + node.end_col_offset)

    def likeness(self, value: Any) -> object:
        """Equal for equal parts of two trees."""
        if isinstance(value, ast.stmt):
            return value.col_offset, self.code[self.start(value) : self.end(value)]
        if isinstance(value, list):
            return [self.likeness(each) for each in value]
        return ast.dump(value) if isinstance(value, ast.AST) else repr(value)


def is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def nested(code: CodeType) -> list[CodeType]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [code, *itertools.chain.from_iterable(map(nested, inner))]


def have_same_scope(old: CodeType, new: CodeType) -> bool:
    """Whether each name that both use is local in both, or in neither."""
    own = [{*code.co_varnames, *code.co_cellvars} for code in (old, new)]
    others = [
        {name for each in nested(code) for name in each.co_names + each.co_freevars}
        for code in (old, new)
    ]
    return not ((own[0] - own[1]) & others[1] or (own[1] - own[0]) & others[0])


class File:
    def __init__(self, path: str) -> None:
        self.text = Text(Path(path).read_bytes())
        self.text.code.decode()  # in any other encoding, columns are not offsets
        self.numbers: dict[ast.AST, int] = {}
        self.load = self.add_prelude()
        self.state = ModuleState(self.text.tree)
        for function in self.state.functions:
            self.trace(self.entry(function))

    def add_prelude(self) -> int:
        body = self.text.tree.body
        preamble = list(
            itertools.takewhile(
                lambda each: is_text(each) or getattr(each, "module", "") == "__future__", body
            )
        )
        code = f'exec({PRELUDE!r}, {{"HITS": @HITS@, "LOAD": {len(probes)}}})'
        if preamble:
            at, code = self.text.end(preamble[-1]), f"; {code}"
        elif not body:
            at, code = len(self.text.code), f"\n{code}\n"
        else:
            at, code = self.text.start(body[0]), f"{code}\n"
        probes.append({"at": at, "open": code, "end": at, "traced": True, "optional": True})
        return len(probes) - 1

    def add(self, node: ast.AST, opening: str, closing: str = "") -> int:
        if node not in self.numbers:
            self.numbers[node] = len(probes)
            call = opening.format(f"__mutate__({len(probes)})")
            span = {"at": self.text.start(node), "end": self.text.end(node)}
            probes.append({**span, "open": call, "close": closing})
        return self.numbers[node]

    def trace(self, number: int | None) -> int | None:
        if number is not None:
            probes[number]["traced"] = True
        return number

    def before_value(self, expression: ast.AST) -> int:
        return self.add(expression, "({} or (", "))")

    def before(self, node: Any) -> int | None:
        """A probe that fires whenever this statement begins. No line moves for it."""
        if getattr(node, "decorator_list", None):
            return self.before_value(node.decorator_list[0])
        if isinstance(node, (ast.With, ast.AsyncWith)):
            return self.before_value(node.items[0].context_expr)
        if hasattr(node, "finalbody"):
            return self.before(node.body[0])
        if not isinstance(node, ast.stmt) or is_text(node):
            return None
        if not (hasattr(node, "body") or hasattr(node, "cases")):
            return self.add(node, "{}; ")
        heads = (getattr(node, name, None) for name in ("test", "iter", "subject"))
        return next((self.before_value(head) for head in heads if head), None)

    def entry(self, function: Any) -> int | None:
        if isinstance(function, ast.Lambda):
            return self.before_value(function.body)
        first = next((each for each in function.body if not is_text(each)), None)
        return self.before(first)

    def counters(self, function: Any) -> list[int]:
        found = [self.entry(function)]
        for node in ast.walk(function):
            if isinstance(node, (ast.While, ast.For, ast.AsyncFor)):
                found.append(self.before(node if isinstance(node, ast.While) else node.body[0]))
        return sorted({number for number in found if number is not None})

    def holder(self, start: int, end: int) -> ast.stmt | None:
        """The outermost function on whose lines an edit lies, or else its statement with a lambda."""
        node: Any = self.text.tree
        while node and not isinstance(node, FUNCTIONS):
            if isinstance(node, ast.stmt) and not hasattr(node, "body"):
                text = self.text.code[self.text.start(node) : start]
                return node if b"lambda" in text else None
            inside = (
                each
                for each in ast.iter_child_nodes(node)
                if isinstance(each, (ast.stmt, ast.ExceptHandler))
                and end <= self.text.lines[(each.end_lineno or 0) + 1]
                and self.text.start(each) <= start
            )
            node = next(inside, None)
        return node  # type: ignore[no-any-return]

    def place(self, edit: dict[str, Any]) -> dict[str, Any]:
        code, text = self.text.code, edit["text"]
        line = code[code.rfind(b"\n", 0, edit["start"]) + 1 : edit["start"]].decode(errors="ignore")
        was_compound = COMPOUND.match(
            line + code[edit["start"] : edit["start"] + 9].decode(errors="ignore")
        )
        is_compound = COMPOUND.match(
            line + text + code[edit["end"] : edit["end"] + 9].decode(errors="ignore")
        )
        placed: dict[str, Any] = {
            "site": self.load,
            "needsRoom": "\n" in text or bool(is_compound and not was_compound),
        }
        if ENDLESS.search(text):
            placed.update(counted=ENDLESS.sub("while not __mutate__(0):", text), loops=True)
        holder = self.holder(edit["start"], edit["end"])
        change = Change(self, holder, edit) if holder else None
        placed["parses"] = bool(change and change.parses)
        if not (change and change.function):
            return placed
        function = change.function
        return {
            "loops": any(isinstance(node, ast.While) for node in ast.walk(function)),
            **placed,
            "site": self.trace(change.site),
            "function": self.trace(self.entry(function)),
            "counters": self.counters(function),
            "writers": list(filter(None, map(self.entry, self.state.writers_for(function)))),
        }


class Change:
    """Follows an edit down the tree, for as long as it lies in one part alone."""

    def __init__(self, file: File, holder: ast.stmt, edit: dict[str, Any]) -> None:
        self.file = file
        self.site = file.load
        self.parses = False
        self.function: Any = holder if isinstance(holder, FUNCTIONS) else None
        code = file.text.code
        start = file.text.start(holder)
        end = file.text.lines[(holder.end_lineno or 0) + 1]
        indent = code[start - holder.col_offset : start]
        # Lines and columns stay as they are in the file.
        lines = code.count(b"\n", 0, start)
        lead = b"\n" * (lines - 1) + b"if 1:\n" + indent if indent else b"\n" * lines
        mutated = code[start : edit["start"]] + edit["text"].encode() + code[edit["end"] : end]
        try:
            self.new = Text(lead + mutated)
            self.codes = [
                compile(each, "", "exec", dont_inherit=True)
                for each in (lead + code[start:end], self.new.tree)
            ]
        except (SyntaxError, ValueError):
            return
        top: Any = self.new.tree
        statements = top.body[0].body if indent and len(top.body) == 1 else top.body
        if len(statements) == 1 and (mutated.endswith(b"\n") or end == len(code)):
            self.parses = statements[0].col_offset == holder.col_offset
            self.follow(holder, statements[0])

    def follow(self, old: Any, new: Any) -> None:
        if type(old) is not type(new) or not isinstance(old, ast.AST):
            return
        # Before Python 3.12, the places inside an f-string are wrong.
        if isinstance(old, ast.JoinedStr):
            return
        differing = [
            name
            for name in old._fields
            if self.file.text.likeness(getattr(old, name)) != self.new.likeness(getattr(new, name))
        ]
        if isinstance(old, (*FUNCTIONS, ast.Lambda)):
            if differing in ([], ["body"]):
                self.enter(old, new)
        elif len(differing) == 1:
            self.follow_part(getattr(old, differing[0]), getattr(new, differing[0]))

    def follow_part(self, old: Any, new: Any) -> None:
        if not isinstance(old, list):
            self.follow(old, new)
            return
        before, after = self.file.text.likeness(old), self.new.likeness(new)
        assert isinstance(before, list) and isinstance(after, list)
        pairs = enumerate(itertools.zip_longest(before, after))
        first = next((index for index, (a, b) in pairs if a != b), None)
        if first is None:
            return
        earlier = (self.file.before(each) for each in reversed(old[: first + 1]))
        self.site = next((number for number in earlier if number is not None), self.site)
        if len(old) == len(new) and before[first + 1 :] == after[first + 1 :]:
            self.follow(old[first], new[first])

    def enter(self, old: Any, new: Any) -> None:
        is_lambda = isinstance(old, ast.Lambda)
        line = min(each.lineno for each in [old, *getattr(old, "decorator_list", [])])
        key = ("<lambda>" if is_lambda else old.name, line)
        codes = [
            [each for each in nested(code) if (each.co_name, each.co_firstlineno) == key]
            for code in self.codes
        ]
        if len(codes[0]) != 1 or len(codes[1]) != 1:
            return
        (before,), (after,) = codes
        kinds = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR
        if (before.co_flags ^ after.co_flags) & kinds:
            return
        if not is_lambda and ast.get_docstring(old, False) != ast.get_docstring(new, False):
            return
        self.function = old
        entry = self.file.entry(old)
        self.site = self.site if entry is None else entry
        if have_same_scope(before, after):
            self.follow_part(old.body, new.body)


def place_all(job: dict[str, Any]) -> dict[str, Any]:
    try:
        file = File(job["path"])
    except (SyntaxError, ValueError) as error:
        return {"problem": str(error)}
    return {"load": file.load, "sites": list(map(file.place, job["edits"])), "end": len(probes)}


warnings.simplefilter("ignore")
files = [place_all(job) for job in json.loads(Path(sys.argv[1]).read_bytes())]
json.dump({"files": files, "probes": probes}, sys.stdout)
