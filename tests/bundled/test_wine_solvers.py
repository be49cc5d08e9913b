"""The wine solvers against known answers, a brute force, and each other."""

from itertools import product
from math import prod

import pytest
from driver import ROOT
from hypothesis import given
from in_process import module, run
from wine_family import ARTICLE, HALVES, capacities, plan, puzzles, solve

arrays, bidirectional = module("wine_arrays"), module("wine_bidirectional")
dictionary, exact, formats = module("wine_dictionary"), module("wine_exact"), module("wine_format")
paths, replay, rules = module("wine_paths"), module("wine_replay"), module("wine_rules")


def brute_force(puzzle):
    """The shortest ways by the statement alone, a unit of wine at a time. It shares no code with a solver."""
    mode, sizes, start, target = puzzle
    arranged = sorted if mode == "any" else list
    ground = [None] if sum(start) > sum(target) else []

    def after(state, source, sink):
        state = list(state)
        while state[source] and (sink is None or state[sink] < sizes[sink]):
            state[source] -= 1
            if sink is not None:
                state[sink] += 1
        return tuple(state)

    moves = [(a, b) for a, b in product(range(len(sizes)), [*range(len(sizes)), *ground]) if a != b]
    ways, seen = {(start,)}, set()
    while ways and not any(arranged(way[-1]) == arranged(target) for way in ways):
        seen |= {way[-1] for way in ways}
        ways = {(*way, end) for way in ways for move in moves if (end := after(way[-1], *move)) not in seen}
    return sorted(way for way in ways if arranged(way[-1]) == arranged(target))


def stored(name):
    return (ROOT / f"cases/wine/{name}.in").read_text()


@pytest.mark.parametrize(
    ("case", "answer"),
    [
        ("sample/1-halves", "7 1"),
        ("sample/2-any-order", "2 1"),
        ("sample/3-article", "14 78"),
        ("hand/already-there", "0 1"),
        ("hand/too-little-wine", "-1"),
        ("hand/four-containers", "16 59"),
        ("hand/five-containers", "18 10"),
        ("hand/six-containers", "18 285"),
    ],
)
def test_reference_gives_the_known_answers(case, answer):
    assert solve(stored(case)) == answer + "\n"


@given(puzzles())
def test_every_method_agrees_with_brute_force(puzzle):
    expected = brute_force(puzzle)
    for method in (bidirectional, dictionary):
        ways = method.shortest_ways(puzzle)
        assert ((ways.number, sorted(ways.each())) if ways else (0, [])) == (len(expected), expected)
    assert sorted(map(tuple, paths.all_shortest_ways(puzzle, prune=True))) == expected
    assert dictionary.count_ways(puzzle, rules.goals(puzzle)) == formats.count_text(expected)


@given(puzzles(containers=3, most=40))
def test_the_two_ended_search_agrees_with_the_dictionary_on_deeper_puzzles(puzzle):
    ways = bidirectional.shortest_ways(puzzle)
    assert (f"{ways.steps} {ways.number}" if ways else "-1") == dictionary.count_ways(puzzle, rules.goals(puzzle))


def test_counts_do_not_overflow():
    # 150 trips between the casks, each with either cup; the cups may also be full at the same time.
    text = "4 exact\n400 400 1 1\n400 0 0 0\n250 150 0 0\n"
    answer = solve(text)
    assert answer == run("solutions/wine/dictionary.py", text).out
    assert int(answer.split()[1]) > 2**150


@pytest.mark.parametrize("rival", ["dictionary", "whole_paths", "unpruned", "skips_sorted"])
def test_rivals_solve_a_small_puzzle(rival):
    assert run(f"solutions/wine/{rival}.py", HALVES).out == "7 1\n"


def test_the_sorted_arrangement_is_what_the_wrong_rival_misses():
    assert run("solutions/wine/skips_sorted.py", stored("sample/2-any-order")).out.split()[0] == "3"


@pytest.mark.parametrize(("rival", "shortest"), [("parents", True), ("depth_first", False)])
def test_plan_rivals_follow_the_rules(rival, shortest):
    way, fault = replay.replay(formats.read_puzzle(ARTICLE), run(f"solutions/wine-plan/{rival}.py", ARTICLE).out)
    assert (fault, len(way) == 15) == (None, shortest)


def test_a_plan_can_be_longer_than_the_recursion_limit():
    assert len(plan("3 exact\n1000 999 1\n1000 999 0\n500 500 0\n").splitlines()) > 1000


@pytest.mark.parametrize(("sizes", "steps"), [("8 5 3", 12), ("12 10 6 3", 17), ("24 13 11 5", 18)])
def test_the_hardest_puzzle_takes_the_known_steps(sizes, steps):
    text = f"{len(sizes.split())}\n{sizes}\n"
    assert run("solutions/wine-hardest/arrays.py", text).out == f"{steps}\n"
    assert solve(run("solutions/wine-hardest/arrays.py", text, "--puzzle").out).split()[0] == str(steps)


def test_hardest_rivals():
    assert run("solutions/wine-hardest/dictionary.py", "3\n8 5 3\n").out == "12\n"
    assert int(run("solutions/wine-hardest/never_spills.py", "3\n8 5 3\n").out) < 12


@pytest.mark.parametrize("sizes", [(3,), (5, 3), (4, 3, 1)])
def test_hardest_is_the_worst_of_all_puzzles(sizes):
    ends = product(product(*((0, size) for size in sizes)), product(*(range(size + 1) for size in sizes)))
    solved = filter(None, (brute_force(rules.Puzzle("exact", sizes, *pair)) for pair in ends))
    assert exact.hardest(sizes)[0] == max(len(ways[0]) - 1 for ways in solved)


@given(capacities(most=6))
def test_arrays_and_dictionaries_reach_the_same_states(sizes):
    totals = range(prod(sizes) % sum(sizes), sum(sizes))
    puzzle = rules.Puzzle("exact", sizes, sizes, (0,) * len(sizes))
    assert list(arrays.reachable(sizes, sizes, totals.start, totals)) == list(exact.reachable(puzzle, totals))
    *nearer, last = dictionary.layers(sizes, sizes, 0)
    assert arrays.farthest(sizes, sizes) == (len(nearer), min(last))
