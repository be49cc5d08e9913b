"""Time the wine reference against the dictionary search, each run in a fresh process, with its peak memory.

python benchmarks/wine.py            the 5- and 6-container puzzles (the dictionary needs over a minute)
python benchmarks/wine.py --quick    the same, without the dictionary on 6 containers
python benchmarks/wine.py --bounds   the reference alone, on the slowest valid inputs known
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path += [str(ROOT / "solutions/common/wine"), str(ROOT / "solutions/common/wine-exact")]

import wine_bidirectional  # noqa: E402
import wine_bounds  # noqa: E402
import wine_dictionary  # noqa: E402
import wine_exact  # noqa: E402
from tabulate import tabulate  # noqa: E402
from wine_format import read_capacities, read_puzzle  # noqa: E402
from wine_rules import goals  # noqa: E402

SLOWEST_PUZZLES = [
    "6 any\n24 24 24 24 24 1\n24 24 24 24 24 1\n12 10 8 6 4 0",
    "6 exact\n1000 1000 1 1 1 1\n1000 1000 1 1 1 1\n250 250 0 0 0 0",
]
SLOWEST_CAPACITIES = ["6\n1000 18 1 1 1 1", "8\n121 1 1 1 1 1 1 1"]


class Run(NamedTuple):
    seconds: float
    mib: int
    answer: str


def reference(text: str) -> str:
    wine_bounds.validate_puzzle(text)
    ways = wine_bidirectional.shortest_ways(read_puzzle(text))
    return f"{ways.steps} {ways.number}" if ways else "-1"


def dictionary(text: str) -> str:
    puzzle = read_puzzle(text)
    return wine_dictionary.count_ways(puzzle, goals(puzzle))


def hardest(text: str) -> str:
    wine_bounds.validate_capacities(text)
    return str(wine_exact.hardest(read_capacities(text))[0])


def timed(solver: Callable[[str], str], text: str) -> Run:
    began = time.process_time()
    answer = solver(text)
    return Run(time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10, answer)


def measure(solver: Callable[[str], str], text: str, runs: int = 1) -> Run:
    """The median run. The time leaves out the imports; the memory includes them."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return sorted(pool.apply(timed, (solver, text)) for _ in range(runs))[runs // 2]


def compare(quick: bool) -> str:
    rows = []
    for name in ("five", "six"):
        text = (ROOT / f"cases/wine/hand/{name}-containers.in").read_text()
        fast = measure(reference, text, runs=5)
        row = [name, fast.answer, f"{fast.seconds:.3f}", fast.mib]
        if not (quick and name == "six"):
            slow = measure(dictionary, text)
            if slow.answer != fast.answer:
                sys.exit(f"{name} containers: the answers differ, {slow.answer} and {fast.answer}")
            row += [f"{slow.seconds:.1f}", slow.mib, f"{slow.seconds / fast.seconds:.0f}x"]
        rows.append(row)
    return tabulate(rows, ["containers", "answer", "reference s", "MiB", "dictionary s", "MiB", "speed-up"])


def at_the_bounds() -> str:
    jobs = [(reference, text) for text in SLOWEST_PUZZLES] + [(hardest, text) for text in SLOWEST_CAPACITIES]
    rows = [[text.replace("\n", " / "), *measure(solver, text)[:2]] for solver, text in jobs]
    return tabulate(rows, ["input", "s", "MiB"], floatfmt=".1f")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--bounds", action="store_true")
    options = parser.parse_args()
    print(at_the_bounds() if options.bounds else compare(options.quick))
