"""Puts the fruit problems' shared modules within reach of the tests, and makes boards for them."""

import sys

from driver import ROOT
from hypothesis import strategies as st
from in_process import module

FOLDERS = ["solutions/common/fruit", "solutions/common/fruit-exact", "generators/fruit"]
sys.path += [str(ROOT / folder) for folder in FOLDERS]
board = module("board")

# Greedy takes the row y = 1 and needs three cuts; the columns x = 0 and x = 3 do it in two.
TRAP = [(0, 1), (3, 1), (0, 0), (3, 2)]


def as_input(fruits):
    return board.counted_rows(fruits) + "\n"


@st.composite
def boards(draw, most, sides=(3, 5, 8, 12, 50)):
    """Boards of every density, pushed into any corner."""
    side, rng = draw(st.sampled_from(sides)), draw(st.randoms(use_true_random=True))
    width = min(side, board.WIDTH)
    left, top = rng.choice([0, board.WIDTH - width]), rng.choice([0, board.HEIGHT - side])
    chosen = rng.sample(board.cells(width, side), min(rng.randint(1, most), width * side))
    return [(left + x, top + y) for x, y in chosen]
