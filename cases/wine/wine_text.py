"""A scene for the terminal: the first shortest way, a step a line, with a bar for each container."""

from collections.abc import Iterator
from string import ascii_uppercase as NAMES

from wine_rules import State, Way
from wine_scene import Scene, rules, summary

WIDEST_BAR = 12


def draw_text(scene: Scene) -> str:
    capacities = scene.puzzle.capacities
    lines = [scene.title, rules(scene.puzzle), summary(scene.ways), ""]
    lines += table(scene.ways.first() if scene.ways else [scene.puzzle.start], capacities)
    if attempt := scene.attempt:
        lines += ["", "The solution's output:"]
        lines += table(attempt.way, capacities) if attempt.way else attempt.output.splitlines()
        lines.append(attempt.remark)
    return "\n".join(lines)


def table(way: Way, capacities: State) -> Iterator[str]:
    rows = [["step", *(f"{NAMES[at]} of {capacity}" for at, capacity in enumerate(capacities)), ""]]
    for step, state in enumerate(way):
        bars = (bar(held, capacity, max(capacities)) for held, capacity in zip(state, capacities, strict=True))
        rows.append([f"{step:4}", *bars, describe(way[step - 1], state) if step else "start"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def bar(held: int, capacity: int, largest: int) -> str:
    width = max(1, round(capacity * min(1, WIDEST_BAR / largest)))
    filled = round(width * held / capacity)
    return f"[{'#' * filled:.<{width}}] {held:>{len(str(capacity))}}"


def describe(before: State, after: State) -> str:
    changes = [now - was for was, now in zip(before, after, strict=True)]
    amount = -min(changes)
    source = NAMES[changes.index(-amount)]
    if amount in changes:
        return f"pour {amount} from {source} into {NAMES[changes.index(amount)]}"
    return f"spill {amount} from {source}"
