"""`judge rank`"""

import functools
from pathlib import Path

from judge.cli import options
from judge.cli.parser import Parser, Status, positive
from judge.cli.session import Session
from judge.workflows.rank import rank


def add_arguments(parser: Parser) -> None:
    """[PROBLEM [PATH...]]"""
    options.add_problem(parser, "; join several with commas (default: all)")
    parser.add_path(
        "paths", metavar="PATH", help="files, or folders or zips of submissions (default: its solutions)", nargs="*"
    )
    options.add_grading(parser)
    parser.add_argument("--by", choices=("group",), help="also compare group by group")
    parser.add_argument(
        "--repeat", type=positive, default=1, metavar="N", help="time N rounds; give the median and spread"
    )
    parser.add_flag("--fresh", "run everything again, whatever is on record")
    parser.add_path("--record", metavar="FILE", help="the SQLite record of results (default: in the cache)")
    parser.add_path("--feedback", metavar="DIR", help="write a text file for each student here")
    parser.add_argument(
        "--zip-encoding", default="utf-8", metavar="NAME", help="of names in old zip files, such as gbk"
    )
    options.add_cluster(parser)


def run(session: Session) -> int:
    """Fine whatever the verdicts, unless one is a JE."""
    arguments = session.arguments
    workflow = functools.partial(rank, session.client, arguments.problem, list(map(Path, arguments.paths)))
    return Status.OUR_FAULT if session.publish(workflow, session.style()).judge_failed else Status.FINE
