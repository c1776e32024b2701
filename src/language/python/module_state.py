"""Guesses which functions of a file write the state that another reads."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MUTATORS = frozenset(
    "add append clear discard extend insert pop register remove set setdefault update".split()
)


def _root(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _written(function: ast.AST) -> Iterator[str]:
    for node in ast.walk(function):
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and (
            not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in MUTATORS
        ):
            yield _root(node)


def _named(node: ast.AST) -> set[str]:
    return {str(getattr(each, "id", "") or getattr(each, "attr", "")) for each in ast.walk(node)}


class ModuleState:
    def __init__(self, tree: ast.Module) -> None:
        own = {"cls"}
        for statement in tree.body:
            if isinstance(statement, ast.ClassDef):
                own.add(statement.name)
            elif not isinstance(statement, FUNCTIONS):
                names = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
                own.update(each.id for each in names if isinstance(each.ctx, ast.Store))
        self.functions = [each for each in ast.walk(tree) if isinstance(each, FUNCTIONS)]
        writes = ((each, own.intersection(_written(each))) for each in self.functions)
        self.writers = [(each, names) for each, names in writes if names]
        self.callees: dict[str, set[str]] = {}
        for each in self.functions if self.writers else []:
            self.callees.setdefault(each.name, set()).update(_named(each))

    def writers_for(self, function: ast.AST) -> list[Any]:
        """Those that write what this function reads, itself or through others in the file."""
        seen: set[str] = set()
        names = _named(function) if self.writers else seen
        while names - seen:
            new, seen = names - seen, names
            names = seen.union(*(self.callees.get(name, ()) for name in new))
        return [each for each, written in self.writers if written & names]
