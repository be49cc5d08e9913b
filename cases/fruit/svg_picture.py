"""A picture as SVG."""

import textwrap
from html import escape

from board import Cut, Fruit, cuts_through
from panels import Panel, Picture, equation, first_cut_through

CELL = 28
MARGIN = 2 * CELL  # around a board, for its axes and the numbers of its cuts
ROW = 20  # of text
LETTER = 8  # a generous width for one
ENTRY = 104  # the width of one entry of a legend
LEAST_WIDTH = 3 * ENTRY
# Told apart with any colour vision, and dark enough for white numbers.
COLOURS = {"x": "#0072b2", "y": "#00795a", "x-y": "#b35900", "x+y": "#9c4f96"}
STEPS = {"x": (0, 1), "y": (1, 0), "x-y": (1, 1), "x+y": (-1, 1)}
MISSED = "#d7191c"


def element(name: str, content: str = "", **attributes: object) -> str:
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{content}</{name}>\n"


def text(words: object, x: float, y: float, **style: object) -> str:
    return element("text", escape(str(words)), x=f"{x:g}", y=f"{y:g}", dy="0.35em", **style)


def centre(cell: Fruit) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def as_svg(picture: Picture) -> str:
    xs, ys = picture.window()
    panel_width = max(len(xs) * CELL, LEAST_WIDTH) + 2 * MARGIN
    per_row = (panel_width - 2 * MARGIN) // ENTRY
    board_top = MARGIN + ROW
    legend_top = board_top + len(ys) * CELL + MARGIN
    parts = []
    for i, panel in enumerate(picture.panels):
        left = i * panel_width + MARGIN
        shift = f"translate({left - xs[0] * CELL} {board_top - ys[0] * CELL})"
        parts.append(text(panel.title, left, ROW * 1.4, font_size=17, font_weight="bold"))
        parts.append(element("g", board(picture, panel), transform=shift, text_anchor="middle"))
        for j, cut in enumerate(panel.plan):
            x, y = left + j % per_row * ENTRY, legend_top + j // per_row * ROW
            parts.append(text(f"{j + 1}: {equation(cut)}", x, y, fill=COLOURS[cut[0]]))
    height = legend_top + max(len(panel.plan) + per_row - 1 for panel in picture.panels) // per_row * ROW
    for row in textwrap.wrap(picture.note, (panel_width - MARGIN) // LETTER):
        parts.append(text(row, MARGIN, height, font_weight="bold"))
        height += ROW
    width = panel_width * len(picture.panels)
    return element(
        "svg",
        element("rect", width=width, height=height, fill="white") + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family="sans-serif",
        font_size=13,
        fill="#222",
    ).rstrip()


def board(picture: Picture, panel: Panel) -> str:
    xs, ys = picture.window()
    parts = [grid(xs, ys)]
    for number, cut in enumerate(panel.plan, start=1):
        if crossed := [(x, y) for x in xs for y in ys if cut in cuts_through((x, y))]:
            parts.append(stroke(number, cut, crossed))
    parts += [fruit_disc(fruit, panel) for fruit in picture.fruits]
    return "".join(parts)


def grid(xs: range, ys: range) -> str:
    left, right, top, bottom = xs.start * CELL, xs.stop * CELL, ys.start * CELL, ys.stop * CELL
    path = [f"M{x} {top}V{bottom}" for x in range(left, right + 1, CELL)]
    path += [f"M{left} {y}H{right}" for y in range(top, bottom + 1, CELL)]
    axes = "".join(text(x, (x + 0.5) * CELL, top - CELL / 2) for x in xs)
    axes += "".join(text(y, left - CELL, (y + 0.5) * CELL) for y in ys)
    return element("path", d="".join(path), stroke="#ddd") + element("g", axes, fill="#666", font_size=11)


def stroke(number: int, cut: Cut, crossed: list[Fruit]) -> str:
    """A cut from edge to edge, numbered at its lower or right end."""
    (dx, dy), colour = STEPS[cut[0]], COLOURS[cut[0]]
    ordered = sorted(crossed, key=lambda cell: cell[0] * dx + cell[1] * dy)
    (x1, y1), (x2, y2) = centre(ordered[0]), centre(ordered[-1])
    half = CELL / 2
    path = f"M{x1 - dx * half:g} {y1 - dy * half:g}L{x2 + dx * half:g} {y2 + dy * half:g}"
    reach = 0.75 * CELL if dx and dy else CELL  # so that the numbers of cuts that end together stay apart
    label = text(number, x2 + dx * reach, y2 + dy * reach, fill=colour, font_weight="bold", font_size=11)
    return element("path", d=path, stroke=colour, stroke_width=2, opacity=0.75) + label


def fruit_disc(fruit: Fruit, panel: Panel) -> str:
    """A fruit in the colour, and with the number, of the cut that removes it."""
    x, y = centre(fruit)
    number = first_cut_through(fruit, panel.plan)
    colour = COLOURS[panel.plan[number - 1][0]] if number else MISSED
    disc = element("circle", element("title", str(fruit)), cx=f"{x:g}", cy=f"{y:g}", r=11, fill=colour)
    return disc + text(number or "!", x, y, fill="white", font_weight="bold", font_size=12)
