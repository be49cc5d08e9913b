"""How checker programs and interactors are called, and how what they say is read.

To add a protocol, write a module with a `CheckerProtocol` object named PROTOCOL, and list it in PROTOCOLS.
"""

import importlib

from judge.checkers.protocols.base import CheckerProtocol
from judge.model.checking import CheckerProgram

PROTOCOLS = (
    "icpc",
    "testlib",
)


def protocol_of(checker: CheckerProgram) -> CheckerProtocol:
    """The one that it is declared to follow."""
    protocol: CheckerProtocol = importlib.import_module(f"{__name__}.{checker.protocol}").PROTOCOL
    return protocol
