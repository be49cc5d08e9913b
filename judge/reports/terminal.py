"""Fitting a table to a terminal."""

from collections.abc import Sequence

from tabulate import tabulate
from wcwidth import wcswidth

from judge.model.result import Verdict
from judge.reports import text
from judge.reports.leaderboards import Table
from judge.reports.style import Style

GAP = 2
HEADER_PADDING = 2
"""tabulate makes a column this much wider than its header."""
NARROWEST_NAME = 20
_VERDICTS = frozenset(Verdict)


def drawn(table: Table, style: Style) -> str:
    """A name may be shortened to fit. Columns that still do not fit go on in a further table."""
    headers = [text.line(header) for header in table.headers]
    rows = [[text.line(cell) for cell in row] for row in table.rows]
    widths = [
        max([wcswidth(header) + HEADER_PADDING, *(wcswidth(row[at]) for row in rows)]) + GAP
        for at, header in enumerate(headers)
    ]
    name, room = table.name_column, (style.width or sum(widths)) + GAP
    excess = sum(widths) - room
    if excess > 0 and widths[name] > NARROWEST_NAME + GAP:
        would_fit = excess < widths[name]
        widths[name] = max(NARROWEST_NAME + GAP, widths[name] - excess) if would_fit else min(widths[name], room // 3)
        for row in rows:
            row[name] = _shortened(row[name], widths[name] - GAP)
    for row in rows:
        for at in range(name + 1, len(row)):
            if row[at] in _VERDICTS:
                row[at] = text.coloured(Verdict(row[at]), style.colour)
    bodies = [
        tabulate(
            [[row[at] for at in columns] for row in rows],
            [headers[at] for at in columns],
            colalign=["left" if at == name or headers[at] == "Verdict" else "right" for at in columns],
            disable_numparse=True,
        )
        for columns in _parts(widths, name, room)
    ]
    return f"{text.line(table.title)}\n" + "\n\n".join(bodies) + "\n"


def _parts(widths: Sequence[int], name_column: int, room: int) -> list[list[int]]:
    """The columns of each further table. Every one starts with those that say whose row it is."""
    keys = list(range(name_column + 1))
    parts = [list(keys)]
    for at in range(name_column + 1, len(widths)):
        if parts[-1] != keys and sum(widths[column] for column in [*parts[-1], at]) > room:
            parts.append(list(keys))
        parts[-1].append(at)
    return parts


def _shortened(name: str, width: int) -> str:
    """From the middle: exports tend to share a long start or end."""
    if wcswidth(name) <= width:
        return name
    for kept in range(min(len(name), width), 0, -1):
        if wcswidth(short := f"{name[: kept - kept // 2]}…{name[len(name) - kept // 2 :]}") <= width:
            return short
    return "…"
