"""Grade and rank solutions. docs/python.md describes this API, and docs/architecture.md the code.

A submission becomes a grade by passing through these packages:

    formats     judge.yaml, a package or a bare folder -> a Problem
    cases       its cases generated, validated and answered -> a ReadyProblem
    programs    what was handed in -> a Program
    languages   a Program -> a build, and the command that starts it
    execution   the engine, whose workers run builds as jobs
    sandbox     each process confined, limited and measured -> a Run
    checkers    its output -> a Judgement
    grading     runs and judgements -> verdicts, scores and ranks
    reports     results -> text, for teachers and for students

`workflows` joins these steps, for `cli` and `api`. `model` holds the values, and `files` reads and writes bytes.
"""

import sys

# Names load on first use, since the command line and every launcher import this package too.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import CaseResult, InputError, Judge, JudgeError, Report, Result, Verdict, grade, rank, render

__all__ = ["CaseResult", "InputError", "Judge", "JudgeError", "Report", "Result", "Verdict", "grade", "rank", "render"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    from judge.errors import NEEDS_WSL  # noqa: PLC0415

    if sys.platform == "win32":
        raise ImportError(NEEDS_WSL)
    from judge import api  # noqa: PLC0415

    return getattr(api, name)
