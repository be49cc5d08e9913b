"""Reading YAML strictly: no repeated key, and nothing too large or too deep.

Every scalar but null is read as the text that was written. YAML's own guesses would turn 010 into 8, and 1.10
into 1.1; `shapes` makes numbers of only those that are meant to be.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import yaml

from judge.errors import InputError

MAX_BYTES, MAX_DEPTH, MAX_VALUES = 1 << 20, 32, 200_000
_TAG = "tag:yaml.org,2002:"
_MERGE, _TEXT = f"{_TAG}merge", f"{_TAG}str"


class _Loader(yaml.CSafeLoader):
    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self.checked: set[yaml.Node] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        if node not in self.checked:  # once merged, a mapping repeats the keys that it overrides
            self.checked.add(node)
            names: set[str] = set()
            for key, _ in node.value:
                if not isinstance(key, yaml.ScalarNode) or key.tag == _MERGE:
                    continue
                if key.value in names:
                    raise yaml.MarkedYAMLError(
                        problem=f"the key {key.value!r} is repeated", problem_mark=key.start_mark
                    )
                names.add(key.value)
                key.tag = _TEXT  # a problem may be called null
        super().flatten_mapping(node)

    def as_written(self, node: yaml.ScalarNode) -> str:
        text = str(self.construct_scalar(node))
        if "\0" in text:
            raise yaml.MarkedYAMLError(problem="a NUL character is not allowed", problem_mark=node.start_mark)
        return text


for _kind in ("str", "int", "float", "bool", "timestamp", "binary", "value"):
    _Loader.add_constructor(_TAG + _kind, _Loader.as_written)


def _check_extent(raw: bytes) -> None:
    """Before building anything: deep nesting overflows libyaml's stack, and aliases can multiply."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(raw, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            sizes[anchor] = values - before
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(open_nodes) > MAX_DEPTH or values > MAX_VALUES:
            problem = f"more than {MAX_DEPTH} levels of nesting or {MAX_VALUES:,} values"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


def read_mapping(path: Path, prepare: Callable[[bytes], bytes] = bytes) -> dict[str, Any]:
    """A file's top-level mapping, after `prepare` has changed its bytes. Raises InputError, with the line."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: is larger than {MAX_BYTES >> 20} MiB")
    raw = prepare(path.read_bytes())
    try:
        _check_extent(raw)
        document = yaml.load(raw, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        lines = raw.splitlines()
        cause = " ".join(filter(None, [error.problem, error.context]))
        if b"".join(lines[line : line + 1]).lstrip(b" ").startswith(b"\t"):
            cause = "indent with spaces, not tabs"
        elif any("\N{NO-BREAK SPACE}".encode() in near for near in lines[max(0, line - 2) : line + 1]):
            cause = "a no-break space, here or just above, stands where a plain space is needed"
        raise InputError(f"{path}:{line + 1}: {cause}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: {error.reason} at byte {error.position}; save it as UTF-8") from None
    if not isinstance(document, dict | None):
        raise InputError(f"{path}: expected `key: value` lines")
    return document or {}


def line_of(path: Path, keys: Sequence[str]) -> int:
    """The line of the deepest of these keys that the file has."""
    node, line = yaml.compose(path.read_bytes(), yaml.CSafeLoader), 1
    for wanted in keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        if not (found := next(((key, value) for key, value in pairs if key.value == wanted), None)):
            break
        line, node = found[0].start_mark.line + 1, found[1]
    return line
