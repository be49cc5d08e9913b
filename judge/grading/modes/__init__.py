"""The ways of running a case.

To add one, write a module with a `Mode` object named MODE, and list it in MODES before any that would also suit.
"""

import importlib

from judge.grading.modes.base import Mode
from judge.model.case import Case

MODES = (
    "unit_tests",
    "interactive",
    "passes",
    "batch",
)

_LOADED: list[Mode] = [importlib.import_module(f"{__name__}.{name}").MODE for name in MODES]


def mode_for(case: Case) -> Mode:
    """The first that suits."""
    return next(mode for mode in _LOADED if mode.suits(case))
