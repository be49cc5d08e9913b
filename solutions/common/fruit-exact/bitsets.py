"""Fruit cutting as set cover on bit masks: what A* and branch and bound have in common.

group   a set of fruits, as an integer whose bit i stands for fruit i
line    a group of two or more fruits that one cut removes
cover   a list of groups, each a line or a single fruit, that holds every fruit
left    the group of fruits not yet removed

A fruit can always be cut alone, so the searches keep track of lines only.
"""

from board import HEIGHT, WIDTH, Cut, Fruit, Plan, cuts_through

Group = int
Cover = list[Group]

# Rounding may only lower a bound, or the best plan could be pruned.
ROUNDING = 1e-6


def everything(fruits: list[Fruit]) -> Group:
    return (1 << len(fruits)) - 1


def lines_of(fruits: list[Fruit]) -> list[Group]:
    columns, rows = [0] * WIDTH, [0] * HEIGHT
    falling, rising = [0] * (WIDTH + HEIGHT), [0] * (WIDTH + HEIGHT)
    for i, (x, y) in enumerate(fruits):
        bit = 1 << i
        columns[x] |= bit
        rows[y] |= bit
        falling[x - y + HEIGHT] |= bit
        rising[x + y] |= bit
    return lines_within(everything(fruits), columns + rows + falling + rising)


def lines_within(left: Group, groups: list[Group]) -> list[Group]:
    """What remains of the groups, where that is two fruits or more; longest first."""
    lines = [line for group in groups if (line := group & left) & (line - 1)]
    return sorted(lines, key=int.bit_count, reverse=True)


def singles(group: Group) -> Cover:
    cover = []
    while group:
        cover.append(group & -group)
        group &= group - 1
    return cover


def make_forced_cuts(left: Group, lines: list[Group], cover: Cover) -> tuple[Group, list[Group], Cover]:
    """Cut a fruit on no line alone, and a fruit on one line along that line: nothing else does better."""
    while True:
        lines = lines_within(left, lines)
        on_one = on_two = 0
        for line in lines:
            on_two |= on_one & line
            on_one |= line
        cover = cover + singles(left & ~on_one)
        left, forced = on_one, on_one & ~on_two
        if not forced:
            return left, lines, cover
        for line in lines:
            if line & forced & left:
                cover.append(line)
                left &= ~line


def lower_bound(left: Group, lines: list[Group]) -> int:
    """No cover of `left` is smaller than this. The lines must come longest first.

    Let each fruit weigh 1 / the length of its longest line. Then no cut removes more than
    weight 1, so it takes at least as many cuts as the total weight.
    """
    weight = 0.0
    for line in lines:
        if unweighed := line & left:
            weight += unweighed.bit_count() / line.bit_count()
            left ^= unweighed
    return int(weight + 1 - ROUNDING) + left.bit_count()


def plan_of(cover: Cover, fruits: list[Fruit]) -> Plan:
    return [cut_joining(fruits[(g & -g).bit_length() - 1], fruits[g.bit_length() - 1]) for g in cover]


def cut_joining(first: Fruit, last: Fruit) -> Cut:
    others = cuts_through(last)
    return next(cut for cut in cuts_through(first) if cut in others)
