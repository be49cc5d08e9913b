"""Print smaller boards, boldest first, separated by `---`.

Removing one fruit at a time stalls: it often frees a cut for the optimum or changes a tie.
Removing all the fruits of a cut tends to take one cut off both answers, and keeps the gap.
"""

from collections.abc import Iterator
from itertools import combinations

from board import Fruit, counted_rows, fruits_by_cut, read_fruits

# Pairs are too many to try on larger boards.
FEW_FRUITS = 14


def removals(fruits: list[Fruit]) -> Iterator[frozenset[Fruit]]:
    lines = [frozenset(line) for line in fruits_by_cut(fruits).values()]
    yield from sorted(lines, key=len, reverse=True)
    if len(fruits) <= FEW_FRUITS:
        yield from map(frozenset, combinations(fruits, 2))


def smaller_boards(fruits: list[Fruit]) -> Iterator[list[Fruit]]:
    for gone in dict.fromkeys(removals(fruits)):
        if len(gone) < len(fruits):
            yield [fruit for fruit in fruits if fruit not in gone]
    # Lowering one number breaks the lines through its fruit; moving the whole board breaks none.
    left, top = map(min, zip(*fruits, strict=True))
    if left or top:
        yield [(x - left, y - top) for x, y in fruits]


if __name__ == "__main__":
    print("\n---\n".join(map(counted_rows, smaller_boards(read_fruits()))))
