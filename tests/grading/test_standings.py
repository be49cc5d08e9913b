import itertools

from driver import SUM, case
from hypothesis import given
from hypothesis import strategies as st

from judge.grading.standings import ranked
from judge.model.groups import Scoring
from judge.model.result import CaseResult, Result, Verdict
from judge.model.run import Limits


def test_totals_over_problems(judge):
    judge.write({"judge.yaml": "problems: {add: , neg: }", "cases/add/1.in": "1 2", "cases/add/1.ans": "3"})
    judge.write({"cases/neg/1.in": "1", "cases/neg/1.ans": "-1"})
    judge.write({"class/ann/add.py": SUM, "class/ann/neg/a.py": "print(-int(input()))", "class/bob/add.py": SUM})
    totals = judge.json("rank", "add,neg", "class", "--feedback", "out", status=0)["totals"]
    assert [(total["rank"], total["solution"], total["score"]) for total in totals] == [
        (1, "ann", 200),
        (2, "bob", 100),
    ]
    assert "nothing was handed in" in (judge / "out/bob.txt").read_text()


def test_repeats_give_a_spread(sums):
    sums.write({"slow.py": "import time\nwhile time.process_time() < 0.05: pass\n" + SUM})
    results = sums.rank("cases", "slow.py", "right.py", "wrong.py", "--repeat", "3")
    assert [(name, result["rank"]) for name, result in results.items()] == [
        ("right.py", 1),
        ("slow.py", 2),
        ("wrong.py", 3),
    ]
    assert results["slow.py"]["spread_s"] > 0


def result_of(name, score, cpu_s=1.0, verdict=Verdict.AC, machine=""):
    only = CaseResult(name="1", group="", verdict=verdict, cpu_s=cpu_s, machine=machine)
    return Result(
        problem="p", solution=name, verdict=verdict, score=score, cases=(only,), limits=Limits(), sandbox=True
    )


def ranks_of(*results):
    return [result.rank for result in ranked(results, Scoring())]


def test_ranks_are_shared_within_noise_and_across_unlike_machines():
    field = [result_of("a", 100, 1.0), result_of("b", 100, 1.08), result_of("c", 100, 1.16), result_of("d", 90, 0.1)]
    assert ranks_of(*field) == [1, 1, 3, 4]
    assert ranks_of(result_of("a", 100, 1, machine="x"), result_of("b", 100, 5, machine="y")) == [1, 1]


TWO_PROBLEMS = case("cases/a/hand/1", "2 3", 5) | case("cases/b/hand/1", "2 3", 5)


def totals(judge, status=0):
    return [
        (one["rank"], one["solution"], one["score"])
        for one in judge.json("rank", "a,b", "class", status=status)["totals"]
    ]


@given(
    st.lists(
        st.tuples(st.sampled_from([0, 50, 100]), st.floats(0, 2), st.sampled_from([Verdict.AC, Verdict.WA])), max_size=6
    )
)
def test_a_rejected_solution_never_shares_a_rank_with_an_accepted_one(field):
    placed = ranked([result_of(str(number), *one) for number, one in enumerate(field)], Scoring())
    for better, worse in itertools.combinations(placed, 2):
        assert better.score >= worse.score
        assert better.rank <= worse.rank
        if better.verdict != worse.verdict:
            assert better.rank < worse.rank
            assert better.verdict == "AC" or better.score > worse.score


def test_failing_a_case_that_has_no_points_ranks_below_a_slower_accepted_solution(judge):
    judge.write(case("cases/p/main/1", "2 3", 5), case("cases/p/found/1", "7 7", 14))
    judge.write({"judge.yaml": "problems: {p: {groups: {main: {points: 100}}}}"})
    judge.write({"five.py": "print(5)", "right.py": "sum(range(3_000_000))\n" + SUM})
    assert {one["verdict"]: one["rank"] for one in judge.rank("p", "five.py", "right.py").values()} == {
        "AC": 1,
        "WA": 2,
    }


def test_totals_follow_the_points(judge):
    judge.write(TWO_PROBLEMS, {"class/ann/a.py": SUM, "class/bob/b.py": SUM})
    judge.write({"judge.yaml": "problems: {a: {groups: {hand: {points: 10}}}, b: {groups: {hand: {points: 90}}}}"})
    assert totals(judge) == [(1, "bob", 90), (2, "ann", 10)]


def test_a_judge_error_leaves_no_total(judge):
    judge.write(
        TWO_PROBLEMS, {"class/ann/a.py": SUM, "class/ann/b.py": SUM, "class/bob/a.py": SUM, "check.py": "1 / 0"}
    )
    judge.write({"judge.yaml": "problems: {a: {}, b: {checker: {run: check.py, protocol: icpc}}}"})
    assert totals(judge, status=3) == [(1, "bob", 100), (None, "ann", None)]


def test_one_student_in_two_languages_has_one_total(judge):
    judge.write(TWO_PROBLEMS, {"class/a/ann.py": SUM, "class/b/ann.sage": SUM})
    judge.write({"judge.yaml": "problems: {a: {}, b: {}}\nlanguages: {sage: {like: python, suffixes: [.sage]}}"})
    assert totals(judge) == [(1, "ann", 200)]
