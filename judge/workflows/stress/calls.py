"""Smaller variants of a call, made by shrinking the literals in it."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

LONGEST_RECORD = 4
"""A sequence that always has the same length, up to this, is taken for a record such as a point."""
Fact = tuple[object, ...]


def smaller_calls(source: bytes) -> Iterator[bytes]:
    """Each has one literal made shorter or nearer to 0. The boldest come first."""
    tree = _parsed(source)
    for shrink in (_shorter, _lower):
        for holder, field, index, value in list(_literals(tree)):
            nodes = getattr(holder, field)
            original = nodes if index is None else nodes[index]
            for smaller in shrink(value):
                _put(holder, field, index, ast.Name(repr(smaller)))
                yield f"{ast.unparse(tree)}\n".encode()
            _put(holder, field, index, original)


def shared_facts(examples: Sequence[bytes]) -> set[Fact]:
    """What could go wrong in a literal, but does in none of these calls, is what `keeps_to` forbids."""
    seen = [set(_facts_of(source)) for source in examples]
    facts = set().union(*seen)
    lengths: dict[object, set[object]] = {}
    for place, kind, *rest in facts:
        if kind == "length":
            lengths.setdefault(place, set()).add(rest[0])
    # Only a short sequence of one length keeps its length.
    free = {place for place, some in lengths.items() if len(some) > 1 or max(map(int, map(str, some))) > LONGEST_RECORD}
    return facts | {(place, "any length") for place in free}


def keeps_to(facts: set[Fact], source: bytes) -> bool:
    """Whether all that is true of a call was true of some example."""
    return all(
        fact in facts or (fact[1] == "length" and (fact[0], "any length") in facts) for fact in _facts_of(source)
    )


def _parsed(source: bytes) -> ast.AST:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def _put(holder: ast.AST, field: str, index: int | None, node: ast.AST) -> None:
    if index is None:
        setattr(holder, field, node)
    else:
        getattr(holder, field)[index] = node


def _literals(node: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, Any]]:
    """The largest literals: where each hangs in the tree, and its value."""
    for field, children in ast.iter_fields(node):
        placed: Iterable[tuple[int | None, Any]] = (
            enumerate(children) if isinstance(children, list) else [(None, children)]
        )
        for index, child in placed:
            if isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr):
                try:
                    yield node, field, index, ast.literal_eval(child)
                except (ValueError, TypeError):
                    yield from _literals(child)


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.items())
    return sorted(value, key=repr) if isinstance(value, set) else list(value)


def _rebuilt(value: Any, items: list[Any]) -> Any:
    return "".join(items) if isinstance(value, str) else type(value)(items)


def _within(value: Any, shrink: Any) -> Iterator[Any]:
    """The container, with each item in turn shrunk."""
    items = _items(value) if isinstance(value, list | tuple | set | dict) else []
    for index, item in enumerate(items):
        for smaller in shrink(item[1] if isinstance(value, dict) else item):
            variant = (item[0], smaller) if isinstance(value, dict) else smaller
            yield _rebuilt(value, [*items[:index], variant, *items[index + 1 :]])


def _shorter(value: Any) -> Iterator[Any]:
    if not isinstance(value, str | bytes | list | tuple | set | dict):
        return
    items = _items(value)
    size = len(items)
    while size:
        for start in range(0, len(items), size):
            yield _rebuilt(value, items[:start] + items[start + size :])
        size //= 2
    if isinstance(value, list | tuple) and _is_grid(value):
        for column in range(len(value[0])):
            narrower = [row[:column] + row[column + 1 :] for row in value]
            yield _rebuilt(value, narrower[:column] + narrower[column + 1 :])
            yield _rebuilt(value, narrower)
    yield from _within(value, _shorter)


def _lower(value: Any) -> Iterator[Any]:
    if type(value) is int:
        steps = (abs(value) >> shift for shift in range(abs(value).bit_length()))
        nearer = (value - step if value > 0 else value + step for step in steps)
        yield from (number for number in dict.fromkeys([0, 1, *nearer]) if abs(number) < abs(value))
    elif type(value) is float:
        rounder = (0.0, 1.0, round(value, 0), round(value, 1), round(value, 3))
        yield from (
            one for one in dict.fromkeys(rounder) if (len(repr(one)), abs(one)) < (len(repr(value)), abs(value))
        )
    else:
        yield from _within(value, _lower)


def _is_grid(value: Sequence[Any]) -> bool:
    return len(value) > 1 and all(isinstance(row, list | tuple | str) and len(row) == len(value[0]) for row in value)


def _facts_of(source: bytes) -> Iterator[Fact]:
    values = [value for *_, value in _literals(_parsed(source))]
    for place, value in enumerate(values):
        yield from _facts((place,), value)
    for (place, one), (other_place, other) in itertools.permutations(list(enumerate(values))[:8], 2):
        sizes = [len(value) if hasattr(value, "__len__") else value for value in (one, other)]
        if all(type(size) is int for size in sizes):
            yield (place, other_place), "compares", sizes[0] < sizes[1], sizes[0] == sizes[1]
        if type(one) is int and isinstance(other, list | tuple):
            yield (place, other_place), "is among", one in other


def _facts(place: tuple[object, ...], value: Any) -> Iterator[Fact]:
    """A place is a literal's number, then a step for each container that the value lies in."""
    if type(value) in (int, float):
        yield place, "sign", value > 0, value < 0
    if not hasattr(value, "__len__"):
        return
    yield place, "length", len(value)
    yield place, "is empty", not value
    if isinstance(value, list | tuple) and len(value) > 1:
        yield place, "is distinct", len(set(map(repr, value))) == len(value)
        if all(type(item) in (int, float) for item in value):
            pairs = list(itertools.pairwise(value))
            if any(left > right for left, right in pairs):
                yield place, "falls"
            if any(left < right for left, right in pairs) and len(value) > LONGEST_RECORD:
                yield place, "rises"
        if all(hasattr(item, "__len__") for item in value) and not _is_grid(value):
            yield place, "is ragged"
    if isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _facts((*place, "item"), item)
