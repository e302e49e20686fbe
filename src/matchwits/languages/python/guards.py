"""Adds hidden calls to a program. Its lines keep their numbers."""

import ast

GUARD = "__guard__"


class Guards(ast.NodeVisitor):
    """Calls GUARD wherever a program could swallow the signal to stop, as a bare `except:` does."""

    def visit_Try(self, node: ast.Try | ast.TryStar) -> None:
        self.generic_visit(node)
        for body in (*(handler.body for handler in node.handlers), node.finalbody):
            if body:
                body.insert(0, hidden_call(GUARD, body[0]))

    visit_TryStar = visit_Try

    def visit_While(self, node: ast.While) -> None:
        self.generic_visit(node)
        if node.body[0].lineno == node.lineno:  # or `while True: pass` may never count as a line
            node.body.insert(0, hidden_call(GUARD, node))

    def visit_With(self, node: ast.With) -> None:
        self.generic_visit(node)
        # Outermost, so that it raises again after `with suppress(BaseException)`.
        node.items.insert(0, ast.withitem(hidden_call(GUARD, node).value))


def hidden_call(name: str, beside: ast.stmt, *numbers: int) -> ast.Expr:
    """It shares a line with `beside`, so stepping never stops on it."""
    call = ast.Expr(ast.Call(ast.Name(name, ast.Load()), [ast.Constant(n) for n in numbers], []))
    call.lineno = call.end_lineno = beside.lineno
    call.col_offset = call.end_col_offset = 0
    return ast.fix_missing_locations(call)
