"""The arguments that several commands share."""

import argparse
import os

from judge.checkers.protocols import PROTOCOLS
from judge.cli.parser import Parser, positive
from judge.errors import InputError
from judge.model.units import parse_time
from judge.reports.writers import WRITERS

PROBLEM = "a name in the nearest judge.yaml, a folder of cases, or an ICPC package"


def add_problem(parser: Parser, if_optional: str = "") -> None:
    """PROBLEM. It may be left out if there is a remark to add on that."""
    parser.add_path("problem", metavar="PROBLEM", help=PROBLEM + if_optional, nargs="?" if if_optional else None)


def add_running(parser: Parser) -> None:
    """For any command that runs programs."""
    parser.add_argument("-j", "--jobs", type=positive, metavar="N", help="runs at once (default: the usable cores)")
    parser.add_flag("--no-sandbox", "run programs unconfined; limits still hold")


def add_judging(parser: Parser) -> None:
    """For any command that gives verdicts: the overrides, and those of `add_running`."""
    parser.add_argument("--time-limit", metavar="TIME", help="CPU time per case, such as 1s or 500ms")
    parser.add_argument("--memory-limit", metavar="SIZE", help="peak memory per case, such as 256MiB")
    parser.add_argument("--output-limit", metavar="SIZE", help="output per case")
    parser.add_path("--checker", metavar="CHECKER", help="tokens, lines, exact, or a program (with --protocol)")
    parser.add_argument("--protocol", choices=PROTOCOLS, help="the convention of a checker program")
    parser.add_argument("--tolerance", metavar="E", help="accept numbers within this absolute or relative error")
    parser.add_path("--reference", metavar="PROGRAM", help="the solver that gives missing answers")
    parser.add_argument("--language", metavar="NAME", help="prefer this language, such as pypy for .py files")
    add_running(parser)


def add_output(parser: Parser, *formats: str) -> None:
    """`-o`, and `--format` if there is a choice."""
    if formats:
        parser.add_argument("--format", choices=formats, help="default: by the name given to -o, or else the first")
    parser.add_path("-o", "--output", metavar="FILE", help="write here, not to stdout")


def add_grading(parser: Parser) -> None:
    """All that `grade` and `rank` share."""
    add_judging(parser)
    parser.add_argument(
        "--case", dest="cases", action="append", default=[], metavar="NAME", help="only this case, group or pattern"
    )
    parser.add_flag("--fail-fast", "skip a solution's cases after its first failure")
    parser.add_flag("--student", "leave out hidden cases' details, and what other students wrote")
    add_output(parser, *(writer.name for writer in WRITERS))


def add_cluster(parser: Parser) -> None:
    """For a command that can run on Dask."""
    parser.add_argument("--cluster", metavar="ADDRESS", help="run on the Dask cluster whose scheduler is here")


def add_search(parser: Parser, *, seconds: int, of: str) -> None:
    """For a command that tries fresh inputs."""
    parser.add_argument("--seconds", default=str(seconds), metavar="S", help=f"how long to {of} (default: {seconds})")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat an earlier search")


def seconds_from(arguments: argparse.Namespace) -> float:
    """The value of `--seconds`. Raises InputError."""
    try:
        return parse_time(arguments.seconds)
    except ValueError as error:
        raise InputError(f"--seconds: {error}") from None


def seed_from(arguments: argparse.Namespace) -> int:
    """The value of `--seed`, or else a fresh one that is short enough to type."""
    given: int | None = arguments.seed
    return int.from_bytes(os.urandom(3)) if given is None else given
