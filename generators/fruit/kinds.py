"""The kinds of board. Each function takes a source of randomness and gives n distinct fruits."""

from math import isqrt
from random import Random

from article_methods import greedy
from board import HEIGHT, WIDTH, Cut, Fruit, cells, cuts_through, fruits_by_cut


def uniform(random: Random, n: int) -> list[Fruit]:
    return random.sample(cells(), n)


def crowded(random: Random, n: int) -> list[Fruit]:
    """A square, anywhere on the board, with about a quarter of its cells filled."""
    width, height = min(isqrt(4 * n), WIDTH), min(isqrt(4 * n), HEIGHT)
    left, top = random.randint(0, WIDTH - width), random.randint(0, HEIGHT - height)
    return [(left + x, top + y) for x, y in random.sample(cells(width, height), n)]


def edges(random: Random, n: int) -> list[Fruit]:
    """The corners, then other cells of the border: where a slip in a range shows."""
    corners = [(x, y) for x in (0, WIDTH - 1) for y in (0, HEIGHT - 1)]
    border = [(x, y) for x, y in cells() if (x in (0, WIDTH - 1)) != (y in (0, HEIGHT - 1))]
    return (random.sample(corners, 4) + random.sample(border, len(border)))[:n]


def line(random: Random, n: int) -> list[Fruit]:
    """One cut removes everything."""
    long_enough = [sorted(line) for line in fruits_by_cut(cells()).values() if len(line) >= n]
    return random.sample(random.choice(long_enough), n)


def apart(random: Random, n: int) -> list[Fruit]:
    """No two in line, so each needs a cut of its own."""
    while True:
        fruits: list[Fruit] = []
        used: set[Cut] = set()
        for cell in uniform(random, WIDTH * HEIGHT):
            if used.isdisjoint(cuts_through(cell)):
                fruits.append(cell)
                used.update(cuts_through(cell))
        if len(fruits) >= n:
            return fruits[:n]


def trap(random: Random, n: int) -> list[Fruit]:
    """A comb. Its teeth remove everything, but its spine is longer than a tooth and tempts greedy."""
    teeth = isqrt(n) + 1
    while True:
        spine, *rows = random.sample(range(HEIGHT), HEIGHT)
        fruits = []
        for tooth, x in enumerate(random.sample(range(WIDTH), teeth)):
            length = len(range(tooth, n, teeth))
            fruits += [(x, y) for y in [spine, *random.sample(rows, length - 1)]]
        random.shuffle(fruits)
        if len(greedy(fruits)) > teeth:
            return fruits


def triangle(random: Random, n: int) -> list[Fruit]:
    """A half-filled corner. Fractional cuts clear it far cheaper than whole ones, so bounds are weak."""
    return random.sample(sorted(cells(), key=sum)[: 2 * n], n)


def two_corners(random: Random, n: int) -> list[Fruit]:
    """Two half-filled triangles in opposite corners: the hardest kind known for the exact solvers."""
    by_diagonal = sorted(cells(), key=sum)
    return random.sample(by_diagonal[:n] + by_diagonal[-n:], n)
