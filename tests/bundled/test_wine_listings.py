"""What the wine reference lists when it is given arguments."""

import json

import pytest
from in_process import run
from wine_family import ARTICLE, ASTRONOMICAL, HALVES, IMPOSSIBLE, solve

SPILLING = "2 exact\n5 3\n5 0\n2 0\n"


def test_ways_are_in_arrow_notation():
    assert solve(SPILLING, "--ways") == "[5,0]->[2,3]->[2,0]\n"


def test_every_way_is_listed_once():
    lines = solve(ARTICLE, "--ways").splitlines()
    assert len(lines) == len(set(lines)) == 78
    assert all(line.startswith("[0,10,0,3]->") and line.endswith("->[4,1,4,3]") for line in lines)


def test_an_astronomical_listing_stops_and_says_so(monkeypatch):
    monkeypatch.setattr("wine_listings.MOST_STATES", 2000)
    *ways, last = solve(ASTRONOMICAL, "--ways").splitlines()
    assert len(ways) == 2
    assert last.startswith(f"... stopped after 2 of {solve(ASTRONOMICAL).split()[1]} ways")


@pytest.mark.parametrize(("listing", "length"), [("--ways", 1), ("--states", 16)])
def test_a_listing_that_just_fits_is_not_called_cut(listing, length):
    assert solve(HALVES, listing, "--limit", length) == solve(HALVES, listing)
    assert len(solve(HALVES, listing).splitlines()) == length


def test_states_come_with_their_distances():
    lines = solve(HALVES, "--states", "--limit", 3).splitlines()
    assert lines[:3] == ["0 [8,0,0]", "1 [3,5,0]", "1 [5,0,3]"]
    assert lines[3].startswith("... stopped after 3 states")


@pytest.mark.parametrize("text", [SPILLING, "2 exact\n200 199\n200 0\n100 0\n"])
def test_totals_only_filter_the_states(text):
    lines = solve(text, "--states").splitlines()
    within = [line for line in lines if 1 <= sum(json.loads(line.split()[1])) <= 3]
    assert 0 < len(within) < len(lines)
    assert solve(text, "--states", "--totals", 1, 3).splitlines() == within


def test_an_empty_listing_says_why():
    assert solve(IMPOSSIBLE, "--ways") == "No way reaches the target.\n"
    assert solve(HALVES, "--states", "--totals", 0, 7) == "No reachable state has such a total.\n"


@pytest.mark.parametrize("arguments", ["--ways --totals 1 2", "--states --totals 2 1", "--ways --limit 0", "-x"])
def test_bad_arguments_get_the_usage(arguments):
    status, out, err = run("solutions/wine/bidirectional.py", HALVES, *arguments.split())
    assert (status, out) == (2, "")
    assert err.startswith("usage: judge solve wine FILE --")
