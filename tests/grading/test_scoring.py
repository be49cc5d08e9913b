import itertools

import pytest
from driver import SUM, case, verdicts
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.grading.scoring import Mark, stopping_scopes, tally
from judge.model.groups import Group
from judge.model.program import Program
from judge.model.result import CaseResult, Verdict


def test_groups_with_points(project):
    result = project.grade("sum", "floats.py")
    assert verdicts(result) == ["AC"] * 6 + ["WA"] + ["SKIP"] * 4
    assert [(g["name"], g["points"], g["max_points"]) for g in result["groups"][1:]] == [
        ("small", 40, 40),
        ("large", 0, 60),
    ]


def test_choosing_cases_invents_no_points(judge):
    judge.write(case("cases/p/sample/1", "2 3", 5), case("cases/p/main/1", "7 7", 14), case("cases/p/main/2", "1 1", 2))
    judge.write({"judge.yaml": "problems: {p: {groups: {main: {points: 100}}}}", "right.py": SUM})
    assert judge.grade("p", "right.py", "--case", "sample")["groups"] == [
        {"name": "sample", "verdict": "AC", "points": 0, "max_points": 0}
    ]
    assert judge.grade("p", "right.py", "--case", "main/1")["points"] == 50


def tallied(tree, marks, grader=None):
    """`marks` gives each case a verdict, or the score that it was accepted with."""
    results = {
        name: CaseResult(name=name, group="", verdict=Verdict(mark))
        if isinstance(mark, str)
        else CaseResult(name=name, group="", verdict=Verdict.AC, score=mark)
        for name, mark in marks.items()
    }
    return tally(tree, results, grader)


def root(*members, **rules):
    return Group(name="", members=members, **rules)


@pytest.mark.parametrize(
    ("combine", "points", "score"), [("sum", 15, 50), ("mean", 5, 50), ("min", 0, 0), ("max", 10, 100)]
)
def test_ways_to_combine(combine, points, score):
    found = tallied(root("a", "b", "c", combine=combine, case_points=10), {"a": 1, "b": 0.5, "c": "WA"})
    assert (found.points, found.score) == (points, score)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [({}, "WA"), ({"verdict": "worst"}, "RE"), ({"verdict": "accept"}, "AC"), ({"accept_if_any": True}, "AC")],
)
def test_ways_to_reach_a_verdict(rules, verdict):
    assert tallied(root("a", "b", "c", **rules), {"a": "WA", "b": 1, "c": "RE"}).verdict == verdict


def test_a_group_that_requires_a_failed_one_is_skipped():
    tree = root(Group(name="x", members=("a",)), Group(name="y", members=("b",), requires=("x",)))
    found = tallied(tree, {"a": "WA", "b": 1})
    assert (found.score, found.skipped) == (0, {"b"})


def test_a_group_that_does_not_count_changes_neither_verdict_nor_score():
    found = tallied(root(Group(name="sample", members=("a",), scored=False, decisive=False), "b"), {"a": "WA", "b": 1})
    assert (found.verdict, found.score) == ("AC", 100)


def test_a_grader_has_the_say():
    def grader(program, marks):
        return Mark(verdict=Verdict.AC, points=len(marks))

    tree = root("a", "b", grader=Program.defective("", name="grader"), best=8)
    assert tallied(tree, {"a": "WA", "b": 1}, grader).score == 25


def test_points_beyond_a_cases_worth_are_the_checkers_fault():
    with pytest.raises(JudgeError, match="it is worth 1"):
        tally(root("a"), {"a": CaseResult(name="a", group="", verdict=Verdict.AC, points=2)}, None)


MARKS = st.sampled_from([1, 1, 0.5, "WA", "TLE"])


@st.composite
def graded_trees(draw):
    """A tree of up to three levels, and a mark for each of its cases."""
    numbers = itertools.count()

    def group(depth):
        members = tuple(
            group(depth + 1) if depth < 2 and draw(st.booleans()) else f"case {next(numbers)}"
            for _ in range(draw(st.integers(1, 3)))
        )
        return Group(
            name=f"group {next(numbers)}",
            members=members,
            combine=draw(st.sampled_from(["sum", "min"])),
            case_points=draw(st.integers(1, 9)),
            stop_at_failure=draw(st.booleans()),
        )

    tree = group(0)
    return tree, {name: draw(MARKS) for name in tree.case_names()}


@given(graded_trees())
def test_scores_are_bounded_and_the_first_failure_decides(graded):
    tree, marks = graded
    found = tallied(tree, marks)
    assert 0 <= found.score <= 100
    assert found.verdict == next((mark for mark in marks.values() if isinstance(mark, str)), "AC")
    assert tallied(tree, dict.fromkeys(marks, 1)).score == 100


@given(graded_trees(), st.data())
def test_passing_one_more_case_never_lowers_the_score(graded, data):
    tree, marks = graded
    mended = marks | {data.draw(st.sampled_from(sorted(marks))): 1}
    assert tallied(tree, mended).score >= tallied(tree, marks).score


@given(graded_trees(), MARKS)
def test_what_a_skipped_case_did_makes_no_difference(graded, other):
    tree, marks = graded
    found = tallied(tree, marks)
    assert tallied(tree, marks | dict.fromkeys(found.skipped, other)) == found


@given(graded_trees())
def test_the_scheduler_leaves_out_only_cases_that_scoring_skips(graded):
    tree, marks = graded
    scopes, failed, left_out = dict(stopping_scopes(tree)), set(), set()
    for name, mark in marks.items():
        if scopes.get(name) in failed:
            left_out.add(name)
        elif isinstance(mark, str) and name in scopes:
            failed.add(scopes[name])
    assert left_out <= tallied(tree, marks).skipped


@given(graded_trees())
def test_a_judge_error_leaves_no_score(graded):
    tree, marks = graded
    found = tallied(tree, marks | {next(iter(marks)): "JE"})
    assert {found.score, found.points, *(group.points for group in found.groups)} == {None}
