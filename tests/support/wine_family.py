"""Puts the wine problems' shared modules within reach of the tests, and makes small puzzles for them."""

import sys

from driver import ROOT
from hypothesis import strategies as st
from in_process import module, run

sys.path += [str(ROOT / "solutions/common/wine"), str(ROOT / "solutions/common/wine-exact")]

HALVES = "3 exact\n8 5 3\n8 0 0\n4 4 0\n"
ARTICLE = "4 exact\n12 10 6 3\n0 10 0 3\n4 1 4 3\n"
IMPOSSIBLE = "3 exact\n8 4 2\n8 0 0\n7 1 0\n"
ASTRONOMICAL = "8 exact\n999 999 1 1 1 1 1 1\n999 0 0 0 0 0 0 0\n599 400 0 0 0 0 0 0\n"


def solve(text, *arguments):
    return run("solutions/wine/bidirectional.py", text, *arguments).out


def plan(text):
    return run("solutions/wine-plan/bidirectional.py", text).out


def validate(text, *arguments):
    return run("cases/wine/validate.py", text, *arguments)


def capacities(containers=4, most=7):
    return st.lists(st.integers(1, most), min_size=1, max_size=containers).map(tuple)


@st.composite
def puzzles(draw, containers=4, most=7):
    """Most are solvable: their target is drawn from the reachable states, often the farthest."""
    sizes = draw(capacities(containers, most))
    states = st.tuples(*(st.sampled_from([size, *range(size)]) for size in sizes))
    start, rng = draw(states), draw(st.randoms(use_true_random=True))
    layers = list(module("wine_dictionary").layers(sizes, start, rng.choice([0, sum(start)])))
    target = rng.choice([draw(states), *(rng.choice(list(layer)) for layer in layers[-3:])])
    return module("wine_rules").Puzzle(rng.choice(["exact", "any"]), sizes, start, target)
