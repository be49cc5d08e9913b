"""A picture for the terminal."""

from itertools import zip_longest

from board import Fruit, Plan, cuts_through
from panels import Panel, Picture, equation, first_cut_through

STROKES = {"x": "|", "y": "-", "x-y": "\\", "x+y": "/"}
KEY = "A number is a fruit, with the cut that removes it; @ is a fruit that is missed."
GAP = " " * 4
# Wider boards go one under the other, since a wrapped row is unreadable.
SCREEN_WIDTH = 120


def as_text(picture: Picture) -> str:
    blocks = [panel_rows(picture, panel) for panel in picture.panels]
    width = max(len(row) for block in blocks for row in block)
    if len(blocks) * (width + len(GAP)) <= SCREEN_WIDTH:
        beside = zip_longest(*blocks, fillvalue="")
        blocks = [[GAP.join(part.ljust(width) for part in parts) for parts in beside]]
    boards = ["\n".join(row.rstrip() for row in block) for block in blocks]
    return "\n\n".join(filter(None, [*boards, KEY, picture.note]))


def panel_rows(picture: Picture, panel: Panel) -> list[str]:
    xs, ys = picture.window()
    fruits = set(picture.fruits)
    width = max(len(str(len(panel.plan))), 2) + 1

    def row(label: str, marks: list[str]) -> str:
        return label.rjust(3) + "".join(mark.rjust(width) for mark in marks)

    grid = [row("y\\x", [str(x) for x in xs])]
    grid += [row(str(y), [mark((x, y), fruits, panel.plan) for x in xs]) for y in ys]
    return [panel.title, *grid, "", *legend(panel.plan, len(grid[0]))]


def mark(cell: Fruit, fruits: set[Fruit], plan: Plan) -> str:
    if cell in fruits:
        return str(first_cut_through(cell, plan) or "@")
    strokes = [STROKES[cut[0]] for cut in cuts_through(cell) if cut in plan]
    return "+" if len(strokes) > 1 else "".join(strokes) or "."


def legend(plan: Plan, width: int) -> list[str]:
    entries = [f"{number:>3}: {equation(cut):<10}" for number, cut in enumerate(plan, start=1)]
    per_row = max(width // max(map(len, entries), default=1), 1)
    return ["".join(entries[i : i + per_row]) for i in range(0, len(entries), per_row)]
