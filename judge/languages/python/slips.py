"""Small faults to put into Python source: the slips that people make."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

from judge.languages.conventions import Mutant

COMPARISONS: dict[type[ast.cmpop], tuple[type[ast.cmpop], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
OPERATORS: dict[type[ast.operator], type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
TWINS = {"min": "max", "max": "min", "any": "all", "all": "any"}
SHOWN = 60


def mutants_of(name: str, source: bytes) -> Iterator[Mutant]:
    """The file with one slip at a time: a bound off by one, a flipped comparison or operator, a dropped branch."""
    tree = ast.parse(source)
    for holder, index, statement in _slots(tree, range(0)):
        original = holder[index]
        for variant in _variants(original):
            holder[index] = variant
            changed = ast.unparse(tree).encode()
            holder[index] = original
            description = _described(original, variant)
            yield Mutant(file=name, line=original.lineno, statement=statement, description=description, source=changed)


def _described(original: ast.AST, variant: ast.AST) -> str:
    sides = [ast.unparse(node).partition("\n")[0].removesuffix(":") for node in (original, variant)]
    shared = next((at for at, (a, b) in enumerate(zip(*sides, strict=False)) if a != b), 0)
    start = max(0, shared - SHOWN // 2)

    def part_of(side: str) -> str:
        return ("..." if start else "") + side[start : start + SHOWN] + ("..." if len(side) > start + SHOWN else "")

    return " -> ".join(map(part_of, sides))


class _Field:
    """One field of a node, as a list of one."""

    def __init__(self, node: ast.AST, name: str) -> None:
        self.node, self.name = node, name

    def __getitem__(self, _: int) -> ast.expr | ast.stmt:
        value: ast.expr | ast.stmt = getattr(self.node, self.name)
        return value

    def __setitem__(self, _: int, value: ast.expr | ast.stmt) -> None:
        setattr(self.node, self.name, value)


def _slots(node: ast.AST, statement: range) -> Iterator[tuple[_Field | list[ast.expr | ast.stmt], int, range]]:
    for name, value in ast.iter_fields(node):
        if name in ("annotation", "returns", "decorator_list"):
            continue
        for index, child in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(child, ast.AST) or _is_scaffolding(child):
                continue
            lines = range(child.lineno, (child.end_lineno or 0) + 1) if isinstance(child, ast.stmt) else statement
            if isinstance(child, ast.expr | ast.stmt):
                yield value if isinstance(value, list) else _Field(node, name), index, lines
            yield from _slots(child, lines)


def _is_scaffolding(node: ast.AST) -> bool:
    """What no input can exercise."""
    return isinstance(node, ast.Assert | ast.Raise) or (
        isinstance(node, ast.Compare) and isinstance(node.left, ast.Name) and node.left.id == "__name__"
    )


def _with(node: ast.expr | ast.stmt, **fields: object) -> ast.expr | ast.stmt:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _variants(node: ast.expr | ast.stmt) -> Iterator[ast.expr | ast.stmt]:
    match node:
        case ast.Compare(ops=tests):
            for at, test in enumerate(tests):
                yield from (
                    _with(node, ops=[*tests[:at], other(), *tests[at + 1 :]]) for other in COMPARISONS[type(test)]
                )
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) if type(operator) in OPERATORS:
            yield _with(node, op=OPERATORS[type(operator)]())
        case ast.BoolOp(op=operator):
            yield _with(node, op=ast.Or() if isinstance(operator, ast.And) else ast.And())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield _with(node, value=not value)
        case ast.Constant(value=int(value)):
            yield _with(node, value=value + 1)
            yield _with(node, value=value - 1) if value else ast.UnaryOp(ast.USub(), ast.Constant(1))
        case ast.Call(func=ast.Name(id=name)) if name in TWINS:
            yield _with(node, func=ast.Name(TWINS[name]))
        case ast.Call(func=ast.Name(id="abs" | "sorted"), args=[argument]):
            yield argument
        case ast.Call(func=ast.Name(id="range"), args=[*bounds]) if bounds:
            at = min(1, len(bounds) - 1)
            if not isinstance(bounds[at], ast.Constant | ast.Starred):
                for operator in (ast.Sub(), ast.Add()):
                    shifted = ast.BinOp(bounds[at], operator, ast.Constant(1))
                    yield _with(node, args=[*bounds[:at], shifted, *bounds[at + 1 :]])
        case ast.If(test=test) | ast.IfExp(test=test) if not _is_scaffolding(test):
            yield from (_with(node, test=ast.Constant(value)) for value in (False, True))
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
