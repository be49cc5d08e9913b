"""Grade and rank solutions. docs/python.md describes this API.

Names load on first use, since the command line and every launcher import this package too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api import CaseResult, InputError, JudgeError, Result, Verdict, grade, rank

__all__ = ["CaseResult", "InputError", "JudgeError", "Result", "Verdict", "grade", "rank"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    import judge.api

    return getattr(judge.api, name)
