"""What a picture shows, whatever its format: the optimum, and a solution's answer beside it."""

from dataclasses import dataclass

from board import HEIGHT, WIDTH, Cut, Fruit, Plan, cuts_through, missed
from depth_first import branch_and_bound
from plan_reading import BadPlan, parse_integer, parse_plan


@dataclass(frozen=True)
class Panel:
    """One board with its cuts."""

    title: str
    plan: Plan


@dataclass(frozen=True)
class Picture:
    fruits: list[Fruit]
    panels: list[Panel]
    note: str = ""

    def window(self) -> tuple[range, range]:
        """The x and y of the cells to draw: the fruits and one cell around them."""
        xs, ys = zip(*self.fruits, strict=True)
        return around(xs, WIDTH), around(ys, HEIGHT)


def around(values: tuple[int, ...], size: int) -> range:
    return range(max(min(values) - 1, 0), min(max(values) + 2, size))


def first_cut_through(cell: Fruit, plan: Plan) -> int | None:
    """The number, from 1, of the cut that reaches this cell first."""
    return min((plan.index(cut) + 1 for cut in cuts_through(cell) if cut in plan), default=None)


def equation(cut: Cut) -> str:
    return f"{cut[0]} = {cut[1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def optimum_panel(plan: Plan) -> Panel:
    return Panel(f"Optimum: {counted(len(plan), 'cut')}", plan)


def picture_of_count(fruits: list[Fruit], output: str | None) -> Picture:
    """For `fruit`, whose answers hold no plan: find one, and state the solution's number."""
    panels = [optimum_panel(branch_and_bound(fruits))]
    if output is None:
        return Picture(fruits, panels)
    try:
        count = parse_integer(output.strip(), "the output")
    except BadPlan as fault:
        return Picture(fruits, panels, f"The solution gave no number: {fault}.")
    return Picture(fruits, panels, f"The solution answers {count}.")


def picture_of_plans(fruits: list[Fruit], answer: str, output: str | None) -> Picture:
    panels = [optimum_panel(parse_plan(answer))]
    if output is None:
        return Picture(fruits, panels)
    try:
        plan = parse_plan(output)
    except BadPlan as fault:
        return Picture(fruits, panels, f"The solution gave no plan: {fault}.")
    if len(plan) > WIDTH * HEIGHT:
        return Picture(fruits, panels, f"The solution has {len(plan)} cuts, too many to draw.")
    title = f"Solution: {counted(len(plan), 'cut')}"
    if left := missed(fruits, plan):
        title += f", {counted(len(left), 'fruit')} missed"
    return Picture(fruits, [Panel(title, plan), *panels])
