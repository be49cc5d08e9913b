"""Print a random board of one kind. The same seed gives the same board."""

import argparse
from random import Random

import kinds
from board import counted_rows

# Each kind, with the least and the most fruits that it can have.
KINDS = {
    "uniform": (kinds.uniform, 1, 2000),
    "crowded": (kinds.crowded, 1, 2000),
    "edges": (kinds.edges, 1, 176),
    "line": (kinds.line, 1, 50),
    "apart": (kinds.apart, 1, 36),
    "trap": (kinds.trap, 6, 1500),
    "triangle": (kinds.triangle, 1, 1000),
    "two-corners": (kinds.two_corners, 1, 1000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--n", type=int, required=True, help="the number of fruits")
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    make, least, most = KINDS[args.kind]
    if not least <= args.n <= most:
        parser.error(f"--n must be from {least} to {most} for {args.kind}")
    print(counted_rows(make(Random(args.seed), args.n)))


if __name__ == "__main__":
    main()
