"""The command line's grammar. Imports nothing of the judge, so that --help is quick."""

from __future__ import annotations

import argparse
import os

FORMATS = ("table", "json", "csv", "markdown", "junit", "html", "gradescope")
PROBLEM = "a name in the nearest judge.yaml, a folder of cases, or an ICPC package"
EXIT_STATUS = """exit status: 0 fine; 1 a solution was rejected, or stress or verify found something;
2 bad usage or input; 3 the judge or a problem's own program failed; 130 interrupted"""
_ANY_FILE = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}


def terminal_width(descriptor: int = 1) -> int | None:
    if os.environ.get("COLUMNS", "").isdigit():
        return int(os.environ["COLUMNS"]) or None
    return (os.get_terminal_size(descriptor).columns or None) if os.isatty(descriptor) else None


def _formatter(prog: str) -> argparse.HelpFormatter:
    return argparse.HelpFormatter(prog, max_help_position=28, width=(terminal_width() or 100) - 2)


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


class _Command:
    def __init__(self, commands: argparse._SubParsersAction[argparse.ArgumentParser], name: str, job: str) -> None:
        self.parser = commands.add_parser(name, help=job, description=job, formatter_class=_formatter)
        self.add = self.parser.add_argument

    def path(self, *names: str, metavar: str, help: str, nargs: str | None = None) -> None:
        action = self.add(*names, metavar=metavar, help=help, nargs=nargs)
        action.complete = _ANY_FILE  # type: ignore[attr-defined]

    def flag(self, name: str, help: str) -> None:
        self.add(name, action="store_true", help=help)

    def problem(self, optional: str = "") -> None:
        self.path("problem", metavar="PROBLEM", help=PROBLEM + optional, nargs="?" if optional else None)

    def running(self) -> None:
        self.add("-j", "--jobs", type=_positive, metavar="N", help="runs at once (default: the usable cores)")
        self.flag("--no-sandbox", "run programs unconfined; limits still hold")

    def judging(self) -> None:
        self.add("--time-limit", metavar="TIME", help="CPU time per case, such as 1s or 500ms")
        self.add("--memory-limit", metavar="SIZE", help="peak memory per case, such as 256MiB")
        self.add("--output-limit", metavar="SIZE", help="output per case")
        self.path("--checker", metavar="CHECKER", help="tokens, lines, exact, or a program (with --protocol)")
        self.add("--protocol", choices=("icpc", "testlib"), help="the convention of a checker program")
        self.add("--tolerance", metavar="E", help="accept numbers within this absolute or relative error")
        self.path("--reference", metavar="PROGRAM", help="the solver that gives missing answers")
        self.add("--language", metavar="NAME", help="prefer this language, such as pypy for .py files")
        self.running()

    def output(self, *formats: str) -> None:
        if formats:
            self.add("--format", choices=formats, help="default: by the name given to -o, or else the first")
        self.path("-o", "--output", metavar="FILE", help="write here, not to stdout")

    def grading(self) -> None:
        self.judging()
        self.add("--case", action="append", default=[], metavar="NAME", help="only this case, group or pattern")
        self.flag("--fail-fast", "skip a solution's cases after its first failure")
        self.flag("--student", "leave out what students must not see of hidden cases")
        self.output(*FORMATS)

    def cluster(self) -> None:
        self.add("--cluster", metavar="ADDRESS", help="run on the Dask cluster whose scheduler is here")


def build() -> argparse.ArgumentParser:
    about = "Grade, rank and stress-test solutions, confined and under time and memory limits."
    parser = argparse.ArgumentParser("judge", description=about, epilog=EXIT_STATUS, formatter_class=_formatter)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="judge")

    grade = _Command(commands, "grade", "give a verdict, time and memory per case, and say why a case failed")
    grade.problem()
    grade.path("solutions", metavar="SOLUTION", help="a file, or a folder that is one program", nargs="+")
    grade.grading()
    grade.flag("--watch", "grade again whenever a solution or the problem changes")

    rank = _Command(commands, "rank", "rank solutions, or a class's submissions, in a table")
    rank.problem("; join several with commas (default: all)")
    rank.path(
        "paths",
        metavar="PATH",
        help="files, or folders or zips of submissions (default: its solutions)",
        nargs="*",
    )
    rank.grading()
    rank.add("--by", choices=("group",), help="also compare group by group")
    rank.add("--repeat", type=_positive, default=1, metavar="N", help="time N rounds; give the median and spread")
    rank.flag("--fresh", "run everything again, whatever is on record")
    rank.path("--record", metavar="FILE", help="the SQLite record of results (default: in the cache)")
    rank.path("--feedback", metavar="DIR", help="write a text file for each student here")
    rank.add("--zip-encoding", default="utf-8", metavar="NAME", help="of names in old zip files, such as gbk")
    rank.cluster()

    generate = _Command(commands, "generate", "generate, validate and answer cases")
    generate.problem(" (default: all)")
    generate.running()

    add = _Command(commands, "add", "validate hand-made inputs, answer them and store them under hand/")
    add.problem()
    add.path("files", metavar="FILE", help="an input", nargs="+")
    add.running()

    solve = _Command(commands, "solve", "print the reference's answer; arguments after -- go to the reference")
    solve.problem()
    solve.path("file", metavar="FILE", help="an input (default: stdin)", nargs="?")
    solve.output()
    solve.running()

    show = _Command(commands, "show", "draw a case with the reference's answer, or a solution's beside it")
    show.problem()
    show.path("case", metavar="CASE", help="a case's name, or an input file")
    show.path("solution", metavar="SOLUTION", help="whose output to draw too", nargs="?")
    show.output("text", "svg", "html")
    show.judging()

    stress = _Command(commands, "stress", "find an input that a solution fails, and shrink it")
    stress.problem("; leave it out with --generator and --reference")
    stress.path("solution", metavar="SOLUTION", help="the program to break")
    stress.add("--seconds", default="10", metavar="S", help="how long to search (default: 10)")
    stress.add("--seed", type=int, metavar="N", help="repeat an earlier search")
    stress.add("--iterations", type=_positive, metavar="N", help="try this many inputs, however long it takes")
    stress.add("--group", action="append", default=[], metavar="NAME", help="use only this group's generator")
    stress.path("--generator", metavar="PROGRAM", help="a command with {seed} in it, or a file given the seed")
    stress.path("--validator", metavar="PROGRAM", help="exits 0 on a valid input")
    stress.flag("--slowest", "look for the input that takes longest")
    stress.flag("--save", "store what is found as a case, under found/")
    stress.judging()
    stress.output("table", "json")
    stress.cluster()

    verify = _Command(commands, "verify", "test a problem: cases, generators, checker, expectations, limits")
    verify.problem(" (default: all)")
    verify.flag("--mutants", "also see whether the cases catch small faults put into the reference")
    verify.add("--seconds", default="20", metavar="S", help="how long to stress surviving mutants (default: 20)")
    verify.add("--seed", type=int, metavar="N", help="repeat an earlier stress of the mutants")
    verify.flag("--save", "store the cases that catch surviving mutants, under found/")
    verify.judging()
    verify.output("table", "json")

    export = _Command(commands, "export", "write a problem as an ICPC problem package")
    export.problem()
    export.path("-o", "--output", metavar="PATH", help="a new folder, or a .zip (default: the problem's name)")
    export.running()

    init = _Command(commands, "init", "start a project with a small working problem")
    init.path("folder", metavar="DIR", help="default: this folder", nargs="?")
    init.add("--example", choices=("fruit", "wine"), help="copy a bundled family of problems instead")

    doctor = _Command(commands, "doctor", "list the languages and protections of this machine")
    doctor.running()

    completion = _Command(commands, "completion", "print a script for the shell to complete commands with")
    completion.add("shell", choices=("bash", "zsh", "tcsh"))

    parser.set_defaults(parsers=commands.choices)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    parser = build()
    if not (words and words[0] in (commands := parser.get_default("parsers"))):
        arguments = parser.parse_args(words)
        if not arguments.version:
            parser.print_help()
            parser.exit(2)
        return arguments
    name, *words = words
    passed_on: list[str] = []
    if name == "solve" and "--" in words:
        words, passed_on = words[: words.index("--")], words[words.index("--") + 1 :]
    # Intermixed, so that options may stand between positional arguments.
    known = argparse.Namespace(command=name, passed_on=passed_on, version=False)
    commands[name].parse_intermixed_args(words, known)
    return known
