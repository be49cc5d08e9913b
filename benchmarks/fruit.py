"""Time the fruit references against CP-SAT and plain HiGHS, in process, on fresh seeds.

Needs `pip install ortools`. Each solver goes from a list of fruits to a proven optimum, model building
included, and they must agree. Times are CPU time.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "solutions/common" / folder) for folder in ("fruit", "fruit-exact")]

from board import Fruit, Plan, cells, cuts_through, fruits_by_cut  # noqa: E402
from depth_first import branch_and_bound  # noqa: E402
from highs_model import integer_program  # noqa: E402
from ortools.sat.python import cp_model  # type: ignore[import-not-found]  # noqa: E402
from portfolio import shortest_plan  # noqa: E402

Solver = Callable[[list[Fruit]], Plan]
ARTICLE_SIZES = (5, 10, 20, 50, 100, 1000, 1500)


def cp_sat(fruits: list[Fruit]) -> Plan:
    model = cp_model.CpModel()
    taken = {cut: model.new_bool_var("") for cut in fruits_by_cut(fruits)}
    for fruit in fruits:
        model.add_bool_or([taken[cut] for cut in cuts_through(fruit)])
    model.minimize(cp_model.LinearExpr.sum(list(taken.values())))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # by default it is 60 times slower on crowded boards
    solver.solve(model)
    return [cut for cut, variable in taken.items() if solver.value(variable)]


def race(ours: Solver, peer: Solver, boards: list[list[Fruit]]) -> tuple[list[float], list[float]]:
    """Milliseconds on each board, for us and for the peer."""
    times: dict[Solver, list[float]] = {ours: [], peer: []}
    for solver in times:
        solver(boards[0])  # a first call pays for imports and caches
    for board in boards:
        optima = set()
        for solver in times:
            start = time.process_time()
            optima.add(len(solver(board)))
            times[solver].append(1000 * (time.process_time() - start))
        if len(optima) > 1:
            sys.exit(f"the solvers disagree on {board}")
    return times[ours], times[peer]


def report(work: str, ours: float, peer: float, slowest: float) -> None:
    print(f"| {work} | {ours:.3f} | {peer:.2f} | {peer / ours:.1f}x | {slowest:.2f} |", flush=True)


def against_cp_sat(source: random.Random, count: int) -> None:
    for kind, region in {"random": cells(), "within 12 x 12": cells(12, 12)}.items():
        ours, peer = race(branch_and_bound, cp_sat, [source.sample(region, 36) for _ in range(count)])
        report(f"N = 36, {kind}, against CP-SAT (median)", median(ours), median(peer), max(ours))


def against_highs(source: random.Random, count: int) -> None:
    rows = []
    for n in ARTICLE_SIZES:
        ours, peer = race(shortest_plan, integer_program, [source.sample(cells(), n) for _ in range(count)])
        rows.append((mean(ours), mean(peer), max(ours)))
        report(f"N = {n}, against HiGHS (mean)", *rows[-1])
    our_means, peer_means, slowest = zip(*rows, strict=True)
    report("The article's sizes together", sum(our_means), sum(peer_means), max(slowest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(2**31))
    parser.add_argument("--boards", type=int, default=200, help="for each row")
    args = parser.parse_args()
    print(f"Seed {args.seed}, {args.boards} boards a row.\n")
    print("| Work | Ours, ms | Peer, ms | Speed-up | Our slowest, ms |\n|---|--:|--:|--:|--:|", flush=True)
    source = random.Random(args.seed)
    against_cp_sat(source, args.boards)
    against_highs(source, args.boards)


if __name__ == "__main__":
    main()
