"""The listings that `judge solve wine FILE -- ARGS` prints, a line at a time."""

import argparse
from collections.abc import Iterator
from itertools import islice

from wine_exact import reachable, shortest_ways
from wine_format import bracketed
from wine_rules import Puzzle

MOST_STATES = 200_000  # in a listing, unless --limit is given: a few megabytes


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="judge solve wine FILE --")
    listing = parser.add_mutually_exclusive_group(required=True)
    listing.add_argument("--ways", action="store_true", help="every shortest way")
    listing.add_argument("--states", action="store_true", help="every reachable state, after its distance")
    parser.add_argument("--totals", type=int, nargs=2, metavar=("LOW", "HIGH"), help="only states with such a total")
    parser.add_argument("--limit", type=int, metavar="N", help=f"most lines (default: {MOST_STATES} states' worth)")
    options = parser.parse_args(arguments)
    if options.totals and not options.states:
        parser.error("--totals goes with --states")
    if options.totals and not 0 <= options.totals[0] <= options.totals[1]:
        parser.error("--totals needs 0 <= LOW <= HIGH")
    if options.limit is not None and not 1 <= options.limit <= 10**9:
        parser.error("--limit must be from 1 to 1000000000")
    return options


def listing(puzzle: Puzzle, arguments: list[str]) -> Iterator[str]:
    options = parse_options(arguments)
    if options.ways:
        return list_ways(puzzle, options.limit)
    low, high = options.totals or (0, sum(puzzle.start))
    return list_states(puzzle, range(min(low, sum(puzzle.start) + 1), min(high, sum(puzzle.start)) + 1), options.limit)


def list_ways(puzzle: Puzzle, limit: int | None) -> Iterator[str]:
    ways = shortest_ways(puzzle)
    if ways is None:
        yield "No way reaches the target."
        return
    limit = limit or max(1, MOST_STATES // (ways.steps + 1))
    for way in islice(ways.each(), limit):
        yield "->".join(map(bracketed, way))
    if ways.number > limit:
        yield f"... stopped after {limit} of {ways.number} ways; --limit N lists more."


def list_states(puzzle: Puzzle, totals: range, limit: int | None) -> Iterator[str]:
    limit = limit or MOST_STATES
    states = reachable(puzzle, totals)
    listed = False
    for distance, state in islice(states, limit):
        listed = True
        yield f"{distance} {bracketed(state)}"
    if not listed:
        yield "No reachable state has such a total."
    elif next(states, None):
        yield f"... stopped after {limit} states; --limit N lists more, --totals LOW HIGH fewer."
