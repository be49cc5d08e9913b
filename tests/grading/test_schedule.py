from unittest.mock import patch

import pytest
from driver import verdicts

import judge as api
from judge.checkers.panel import check
from judge.files import content
from judge.grading.job import Attempt
from judge.grading.modes.base import Mode
from judge.model.run import Invocation


@pytest.mark.parametrize("jobs", [1, 4])
def test_the_first_failing_case_decides_whatever_the_jobs(judge, jobs):
    for number in range(1, 12):
        judge.write({f"cases/{number}.in": f"{number}\n", f"cases/{number}.ans": "ok\n"})
    judge.write(
        {"a.py": "import time\nn = int(input())\ntime.sleep(0.1 * (n == 2))\nassert n < 3\nprint('ok' * (n < 2))"}
    )
    assert verdicts(judge.grade("cases", "a.py", "-j", jobs)) == ["AC", "WA", *["RE"] * 9]
    result = judge.grade("cases", "a.py", "-j", jobs, "--fail-fast")
    assert (result["verdict"], verdicts(result)) == ("WA", ["AC", "WA", *["SKIP"] * 9])


def test_a_mode_may_give_several_results_from_one_run(sums):
    runs = []

    class AllAtOnce(Mode):
        """The solution is run once, with a line per case."""

        def suits(self, case):
            return True

        def shares_a_run(self, first, second):
            return True

        def run(self, worker, job, policy):
            given = b"".join(content.read(one.input) for one in job.cases)
            runs.append(run := worker.run(job.program, Invocation(stdin=given), policy=policy))
            rows = zip(job.cases, run.stdout.splitlines(), strict=True)
            return [Attempt.judged(check(worker, one, row, job.own_limits), run) for one, row in rows]

    sums.write({"each.py": "for line in open(0): print(42)"})
    with patch("judge.grading.modes._LOADED", [AllAtOnce()]):
        result = api.grade(sums / "cases", sums / "each.py")
    assert ([one.verdict for one in result.cases], len(runs)) == (["AC", "WA"], 1)
