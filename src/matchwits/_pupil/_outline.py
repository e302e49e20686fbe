"""Finds a program's functions and loops, and has each round of a loop announce itself."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from matchwits.languages.python.guards import Guards, hidden_call

ROUND = "__round__"  # called with a loop's number, as each of its rounds begins


@dataclass(frozen=True)
class Loop:
    """A loop, or a function that calls itself."""

    lines: range
    recurs: bool
    made: dict[str, set[int]]  # names that a round sets before it reads them, and on which lines


class Outline(Guards):
    def __init__(self) -> None:
        self.loops: list[Loop] = []
        self.functions: dict[str, bool] = {"<lambda>": True}  # whether each sends an answer back

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        inside = list(ast.walk(node))
        self.functions[node.name] = any(isinstance(n, ast.Return) and n.value for n in inside)
        self.generic_visit(node)
        called = (n.func.id for n in inside if isinstance(n, ast.Call) and type(n.func) is ast.Name)
        if node.name in called:
            first = int(ast.get_docstring(node) is not None and len(node.body) > 1)
            node.body.insert(first, hidden_call(ROUND, node.body[first], self._add_loop(node)))

    def visit_While(self, node: ast.While | ast.For) -> None:
        self.generic_visit(node)
        node.body.insert(0, hidden_call(ROUND, node, self._add_loop(node)))

    visit_For = visit_While

    def _add_loop(self, node: ast.While | ast.For | ast.FunctionDef) -> int:
        test = [node.test] if isinstance(node, ast.While) else []
        read: set[str] = set()
        made: dict[str, set[int]] = {}
        for name in (name for part in (*test, *node.body) for name in _names(part)):
            if not isinstance(name.ctx, ast.Store):
                read.add(name.id)
            elif name.id in made or name.id not in read:
                made.setdefault(name.id, set()).add(name.lineno)
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        self.loops.append(Loop(lines, isinstance(node, ast.FunctionDef), made))
        return len(self.loops) - 1


def _names(node: ast.AST) -> Iterator[ast.Name]:
    """In the order that Python meets them."""
    if isinstance(node, ast.Name):
        yield node
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield ast.Name(node.target.id, ast.Load())
    elif isinstance(node, ast.Assign):
        yield from _names(node.value)
    for child in ast.iter_child_nodes(node):
        yield from _names(child)
