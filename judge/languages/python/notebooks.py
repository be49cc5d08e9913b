"""A Jupyter notebook as a Python file, and the file's lines as the notebook's cells."""

import bisect
import codecs
import os
import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

SUFFIX = ".ipynb"
HEADER = b"# The code cells of a notebook.\n"
_CELL = "# %% [judge] cell "
_RUN_THEIR_CELL = ("%%time", "%%capture", "%%prun")
"""The body of any other cell magic, such as %%bash, is not Python."""
_NOT_PYTHON = r"(\s*+)(?:[%!?]|[\w.]+\?{1,2}\s*$|[\w., ]+=\s*[%!][^=]|(?:pip|conda) install )"
_NESTING = r"""#.*|'''|\"\"\"|'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|[(\[{]|[)\]}]|\\$"""


class _Cell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(Struct):
    cells: list[_Cell]


def as_source(notebook: bytes) -> bytes:
    """The code cells, counted from 1, less their magics and shell lines. Raises ValueError if it is no notebook."""
    try:
        cells = msgspec.json.decode(notebook.removeprefix(codecs.BOM_UTF8), type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    sources = ["".join(cell.source) for cell in cells if cell.cell_type == "code"]
    lines = []
    if any(re.search(r"(?<![\w.])display\(", source) for source in sources):  # Jupyter has it built in
        lines.append("display = print")
    for number, source in enumerate(sources, 1):
        lines += [f"{_CELL}{number}", *_python_lines(re.split(r"\r\n?|\n", source))]
    return HEADER + "\n".join([*lines, ""]).encode()


def _python_lines(lines: list[str]) -> Iterator[str]:
    """One for each line of a cell. A line that starts with % inside a string or brackets is Python, and stays."""
    first = next((line for line in lines if line.strip()), "")
    if first.startswith("%%") and not first.startswith(_RUN_THEIR_CELL):
        return
    depth, quotes, is_continued = 0, "", False
    for line in lines:
        if not (depth or quotes or is_continued) and (magic := re.match(_NOT_PYTHON, line)):
            yield f"{magic[1]}pass" if magic[1] else ""
            continue
        yield line
        is_continued, position = False, 0
        while found := re.compile(rf"\\.|{quotes}" if quotes else _NESTING).search(line, position):
            token, position = found[0], found.end()
            if token in ("'''", '"""'):
                quotes = "" if quotes else token
            elif token in ("(", "[", "{"):
                depth += 1
            elif token in (")", "]", "}"):
                depth = max(0, depth - 1)
            is_continued = token == "\\"


def by_cell(name: str, source: bytes, text: str) -> str:
    """A message, with each line number in this converted file given as a cell and a line of that cell."""
    lines = source.decode(errors="replace").split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line.startswith(_CELL)]

    def renumbered(match: re.Match[str]) -> str:
        cell = bisect.bisect_left(starts, int(match[1]))
        return f"Notebook, code cell {cell}, line {int(match[1]) - starts[cell - 1]}" if cell else match[0]

    return re.sub(rf'File "(?:[^"\n]*/)?{re.escape(os.path.basename(name))}", line (\d{{1,9}})', renumbered, text)
