"""The way into the harness. A launcher calls `prepare`; a new interpreter runs this file: SETTINGS ENTRY ARG..."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

PACKAGE = "_judge_harness"


def prepare(settings: dict[str, Any], entry: str) -> Callable[[CodeType, dict[str, Any]], None]:
    """Load the harness, and return what to call in place of `exec`. It runs none of the program's code."""
    package = sys.modules[PACKAGE] = type(sys)(PACKAGE)
    package.__path__ = [os.path.dirname(__file__)]
    roles = __import__(f"{PACKAGE}.roles").roles
    run: Callable[[CodeType, dict[str, Any]], None] = roles.Harness(settings, entry).run
    return run


def main() -> None:
    """Leave the interpreter as `python ENTRY ARG...` would have it, and run the entry."""
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    run = prepare(__import__("ast").literal_eval(sys.argv[1]), sys.argv[2])
    del sys.argv[:2]
    entry = sys.argv[0]
    sys.path.insert(0, os.path.dirname(entry))
    with open(entry, "rb") as source:
        code = compile(source.read(), os.path.relpath(entry), "exec", dont_inherit=True)
    sys.modules[f"{PACKAGE}.start"] = sys.modules["__main__"]
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = entry
    run(code, vars(module))


if __name__ == "__main__":
    main()
