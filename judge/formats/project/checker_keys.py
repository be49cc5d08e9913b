"""The keys `checker` and `interactor` of a problem in judge.yaml."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.checkers.protocols import PROTOCOLS, protocol_of
from judge.formats.project.place import Place
from judge.formats.project.schema import CheckerConfig, CommandLine, ComparisonConfig, ProblemConfig
from judge.model.checking import UNITS, Checker, CheckerProgram, Checking, Comparison
from judge.model.program import Program
from judge.model.units import parse_tolerance

LoadProgram = Callable[[CommandLine, Place], Program]


def checking_from(config: ProblemConfig, place: Place, root: Path, load: LoadProgram) -> Checking:
    """What a problem's keys say. `place` is the problem's, and paths are relative to `root`."""
    given, checker_place = config.checker, place / "checker"
    if config.interactor is None:
        checker, passes = _checker("tokens" if given is None else given, checker_place, root, load)
        if config.input == "call" and isinstance(checker, Comparison):
            if checker.find or checker.unit != "tokens":
                raise checker_place.error("calls are compared by value: give a tolerance, ignore_case or a program")
            checker = replace(checker, by_value=True)
        if passes > 1 and (config.input == "call" or config.input_file or config.output_file):
            raise checker_place.error("several passes need stdin and stdout")
        return Checking(checkers=(checker,), passes=passes)
    interactor, passes = _program(config.interactor, place / "interactor", load)
    if given is None:
        return Checking(checkers=(), interactor=interactor, passes=passes)
    if not protocol_of(interactor).hands_on:
        raise checker_place.error(f"an {interactor.protocol} interactor is its own checker")
    return Checking(checkers=(_checker(given, checker_place, root, load)[0],), interactor=interactor, passes=passes)


def _checker(given: str | dict[str, Any], place: Place, root: Path, load: LoadProgram) -> tuple[Checker, int]:
    if isinstance(given, str):
        if given not in UNITS and os.path.exists(root / given):
            raise place.error(f"write {{run: {given}, protocol: NAME}}, where NAME is {' or '.join(PROTOCOLS)}")
        return Comparison(unit=UNITS[place.choice(given, UNITS, "checker")]), 1
    if "run" in given or "protocol" in given:
        return _program(given, place, load)
    config = place.read(given, ComparisonConfig)

    def tolerance(key: str) -> float | None:
        key = key if getattr(config, key) is not None else "tolerance"
        with (place / key).blamed():
            return None if getattr(config, key) is None else parse_tolerance(getattr(config, key))

    try:
        re.compile(config.find)
    except (re.error, OverflowError, RecursionError) as error:
        raise (place / "find").error(f"is no regular expression: {error}") from None
    absolute, relative = tolerance("absolute"), tolerance("relative")
    return Comparison(absolute=absolute, relative=relative, ignore_case=config.ignore_case, find=config.find), 1


def _program(given: dict[str, Any], place: Place, load: LoadProgram) -> tuple[CheckerProgram, int]:
    config = place.read(given, CheckerConfig)
    if not config.protocol:
        raise place.error("needs the key protocol: icpc (42 accepts, 43 rejects) or testlib (0 accepts)")
    protocol = (place / "protocol").choice(config.protocol, PROTOCOLS, "protocol")
    return CheckerProgram(program=load(config.run, place / "run"), protocol=protocol), config.passes
