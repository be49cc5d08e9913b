"""Fitting a table to a terminal."""

from tabulate import tabulate
from wcwidth import wcswidth

from judge.model import Verdict
from judge.reports import text
from judge.reports.report import Style
from judge.reports.tables import Table

GAP = 2
NARROWEST_NAME = 20
_VERDICTS = frozenset(Verdict)


def drawn(table: Table, style: Style) -> str:
    """A name may be shortened to fit. Columns that still do not fit go on in a further table."""
    headers = [text.line(header) for header in table.headers]
    rows = [[text.line(cell) for cell in row] for row in table.rows]
    # tabulate makes a column two wider than its header.
    widths = [
        max([wcswidth(header) + 2, *(wcswidth(row[at]) for row in rows)]) + GAP for at, header in enumerate(headers)
    ]
    name = table.name_column
    room = (style.width or sum(widths)) + GAP
    if (excess := sum(widths) - room) > 0 and widths[name] > NARROWEST_NAME + GAP:
        widths[name] = (
            max(NARROWEST_NAME + GAP, widths[name] - excess) if excess < widths[name] else min(widths[name], room // 3)
        )
        for row in rows:
            row[name] = _shortened(row[name], widths[name] - GAP)
    for row in rows:
        row[name + 1 :] = [text.coloured(Verdict(c), style.colour) if c in _VERDICTS else c for c in row[name + 1 :]]

    keys = list(range(name + 1))
    parts = [keys[:]]
    for at in range(name + 1, len(headers)):
        if len(parts[-1]) > len(keys) and sum(widths[column] for column in [*parts[-1], at]) > room:
            parts.append(keys[:])
        parts[-1].append(at)
    bodies = [
        tabulate(
            [[row[at] for at in part] for row in rows],
            [headers[at] for at in part],
            colalign=["left" if at == name or headers[at] == "Verdict" else "right" for at in part],
            disable_numparse=True,
        )
        for part in parts
    ]
    return f"{text.line(table.title)}\n" + "\n\n".join(bodies) + "\n"


def _shortened(name: str, width: int) -> str:
    """From the middle: exports tend to share a long start or end."""
    if wcswidth(name) <= width:
        return name
    kept = min(len(name), width)
    while wcswidth(short := f"{name[: kept - kept // 2]}…{name[len(name) - kept // 2 :]}") > width and kept:
        kept -= 1
    return short
