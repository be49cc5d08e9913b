"""The validator, checker, generators and shrinker of the wine problems."""

import pytest
from driver import ROOT
from hypothesis import given
from hypothesis import strategies as st
from in_process import module, run
from wine_family import ARTICLE, HALVES, IMPOSSIBLE, plan, solve, validate

formats = module("wine_format")
ACCEPTED, REJECTED = 42, 43
PAIR = "2 exact\n5 3\n5 0\n2 3\n"


@pytest.mark.parametrize("problem", ["wine", "wine-plan", "wine-hardest"])
def test_bundled_cases_are_valid(problem):
    arguments = ["--hardest"] if problem == "wine-hardest" else []
    cases = [case for group in ("sample", "hand") for case in ROOT.glob(f"cases/{problem}/{group}/*.in")]
    assert {validate(case.read_bytes(), *arguments).status for case in cases} == {0}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "line 1: expected `n mode`"),
        ("2 some\n5 3\n5 0\n2 3", "line 1: expected the number of containers, then `exact` or `any`"),
        ("2 any\n5 3\n5 0", "line 4: expected the target"),
        (PAIR + "1", "line 5: expected nothing after the target"),
        ("2 any\n\n5 3 1\n5 0\n2 3", "line 3: expected 2 numbers, found 3"),
        ("2 any\n5 3\n5 -1\n2 3", "line 3: '-1' is not a whole number"),
        (b"2 any\n5 3\n5 \xff\n2 3", "line 3: '\ufffd' is not a whole number"),
        (f"2 any\n5 {'9' * 5000}\n5 0\n2 3", "line 2: '99999999999999999999' is not"),
        ("2 any\n5 0\n5 0\n5 0", "line 2: capacity 0 is outside the bounds, 1 to 1000"),
        ("2 any\n5 1001\n5 0\n5 0", "line 2: capacity 1001 is outside"),
        ("9 any\n" + "1 1 1 1 1 1 1 1 1\n" * 3, "line 1: 9 containers; the bound is 8"),
        ("2 any\n5 3\n0 4\n2 2", "line 3: container 2 cannot hold 4"),
        ("2 exact\n5 3\n5 0\n0 5", "line 4: container 2 cannot hold 5"),
        ("2 any\n5 3\n5 3\n4 4", "line 4: the target amounts do not fit"),
        ("3 any\n999 999 20\n9 0 0\n0 0 0", "is 21,000,000; the bound for 3 containers is 20,000,000"),
        ("7 any\n" + "12 12 12 12 12 12 12\n" * 3, "the bound for 7 containers is 4,000,000"),
    ],
    ids=lambda value: value[:40],
)
def test_validator_names_the_line_and_cause(text, reason):
    status, _, message = validate(text)
    assert status == 1
    assert reason in message


@pytest.mark.parametrize("text", ["3 any\n999 999 19\n9 0 0\n0 0 0", "2 any\r\n5 3 \r\n5 0\r\n0 5\r\n\r\n"])
def test_validator_accepts_the_edges(text):
    assert validate(text).status == 0


def test_hardest_has_its_own_bound():
    assert validate("3\n249 99 99", "--hardest").status == 0
    assert "is 20,080,000; the bound" in validate("3\n250 99 99", "--hardest").err


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")

    def checked(text, output, answer=None):
        (folder / "in").write_text(text)
        (folder / "ans").write_text(answer or plan(text))
        (folder / "judgemessage.txt").write_text("")
        result = run("cases/wine-plan/check.py", output, folder / "in", folder / "ans", folder)
        return result.status, (folder / "judgemessage.txt").read_text()

    return checked


def test_checker_accepts_any_shortest_way(check):
    ways = module("wine_exact").shortest_ways(formats.read_puzzle(ARTICLE)).each()
    answer = plan(ARTICLE)
    assert {check(ARTICLE, formats.plan_text(way), answer) for way in ways} == {(ACCEPTED, "")}
    assert check(IMPOSSIBLE, "-1\n") == (ACCEPTED, "")


@pytest.mark.parametrize(
    ("text", "output", "reason"),
    [
        (PAIR, "", "empty"),
        (PAIR, "-1", "there is a way of 1 steps"),
        (PAIR, "1  5 0  2", "need 4 amounts, found 3"),
        (PAIR, "1  5 0  2 3  0", "need 4 amounts, found 5"),
        (PAIR, "9" * 5000, "not a number"),
        (PAIR, "0  2 3", "not the start"),
        (PAIR, "0  5 0", "does not meet the target"),
        (PAIR, "2  5 0  3 2  2 3", "step 1: [5,0]->[3,2] is not allowed"),
        (PAIR, "2  5 0  5 0  2 3", "step 1: [5,0]->[5,0] is not allowed"),
        (PAIR, "1  5 0  0 0", "step 1: [5,0]->[0,0] is not allowed"),
        (PAIR, "3  5 0  2 3  5 0  2 3", "the way goes on"),
        ("2 exact\n5 3\n4 1\n2 3", "2  4 1  5 0  2 3", "takes 2 steps, but 1 are enough"),
        (IMPOSSIBLE, "-1 0", "nothing after -1"),
        (IMPOSSIBLE, "1  8 0 0  7 1 0", "not allowed"),
    ],
    ids=lambda value: value[:30],
)
def test_checker_says_what_is_wrong(check, text, output, reason):
    status, message = check(text, output)
    assert status == REJECTED
    assert reason in message


@given(st.binary())
def test_checker_rejects_garbage(check, garbage):
    assert check(HALVES, garbage, "7")[0] == REJECTED


@pytest.mark.parametrize("answer", ["8", "-1"])
def test_beating_the_stored_answer_is_the_judges_fault(check, answer):
    assert check(HALVES, plan(HALVES), answer)[0] not in (ACCEPTED, REJECTED)


def generated(arguments):
    """Valid inputs, which repeat for a seed and differ across seeds."""
    texts = [run("generators/wine/puzzles.py", "", *arguments.split(), "--seed", seed).out for seed in (1, 2, 3, 1)]
    assert texts[0] == texts.pop() and len(set(texts)) == 3
    assert {validate(text).status for text in texts} == {0}
    return [(formats.read_puzzle(text), [*map(int, solve(text).split())]) for text in texts]


@pytest.mark.parametrize(
    ("arguments", "promise"),
    [
        ("random --containers 5", lambda puzzle, answer: len(puzzle.start) <= 5),
        ("solvable --depth 9", lambda puzzle, answer: answer[0] == 9 and not puzzle.spills),
        ("spilling --depth 7", lambda puzzle, answer: answer[0] == 7 and puzzle.spills),
        ("any-order --depth 4", lambda puzzle, answer: answer[0] == 4 and puzzle.mode == "any"),
        ("unsolvable", lambda puzzle, answer: answer == [-1] and sum(puzzle.start) == sum(puzzle.target)),
        ("many-ways --containers 5 --capacity 300", lambda puzzle, answer: answer[1] > 2**64),
        ("large --containers 5 --capacity 100", lambda puzzle, answer: answer[0] > 5),
    ],
)
def test_generators_keep_their_promises(arguments, promise):
    assert all(promise(*case) for case in generated(arguments))


def test_a_depth_out_of_reach_is_refused():
    result = run("generators/wine/puzzles.py", "", "solvable", "--capacity", 2, "--depth", 50, "--seed", 1)
    assert (result.status, "lower --depth" in result.err) == (2, True)


def test_capacities_are_generated_within_their_range():
    text = run("generators/wine-hardest/capacities.py", "", "--containers=4", "--least=5", "--most=6", "--seed=1").out
    assert set(formats.read_capacities(text)) <= {5, 6}
    assert validate(text, "--hardest").status == 0


def shrunk(text, fails, *arguments):
    for candidate in run("generators/wine/shrink.py", text, *arguments).out.split("---\n"):
        if validate(candidate, *arguments).status == 0 and fails(candidate):
            return shrunk(candidate, fails, *arguments)
    return text


def test_shrinker_finds_a_tiny_counterexample():
    def fails(text):
        return run("solutions/wine/skips_sorted.py", text).out != solve(text)

    text = "4 any\n6 8 9 10\n0 0 0 10\n0 0 0 4\n"
    assert fails(text)
    assert sum(formats.read_puzzle(shrunk(text, fails)).capacities) <= 4


def test_shrinker_drops_and_lowers_capacities():
    assert shrunk("3\n9 40 7\n", lambda text: max(formats.read_capacities(text)) > 12, "--hardest") == "1\n13\n"
