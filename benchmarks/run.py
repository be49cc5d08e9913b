"""Time every command beside its peers, and print the tables of docs/speed.md.

    python benchmarks/run.py [--peers DIR] [--rounds N] [PART ...]

Run it with the Python that judge is installed in. It needs g++, GNU time, and libseccomp-dev to build DMOJ.
"""

import argparse
import functools
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import workloads
from harness import Command, Timing, Word, install_peers, isolate_caches, run_once, side_by_side
from tabulate import tabulate

JUDGE = Path(sys.executable).with_name("judge")
LIMITS = ["--time-limit", "2s", "--memory-limit", "256MiB"]
PAIRED = ["Work", "judge", "MiB", "Peer", "Peer's time", "MiB", "Speed-up"]
Row = list[str]


def seconds(timing: Timing) -> str:
    return f"{timing.seconds:.3g} s"


class Bench:
    def __init__(self, folder: Path, peers: Path, rounds: int) -> None:
        self.folder, self.peers, self.rounds = folder, peers, rounds
        self.python, self.oj = peers / "bare/bin/python", peers / "oj/bin/oj"
        workloads.lay_programs(folder)

    def paired(self, work: str, ours: Command, peers: dict[str, Command], once: bool = False) -> Iterator[Row]:
        own, *others = side_by_side([ours, *peers.values()], self.folder, 1 if once else self.rounds, not once)
        for name, other in zip(peers, others, strict=True):
            ratio = f"{other.seconds / own.seconds:.1f}x"
            yield [work, seconds(own), f"{own.mib:.0f}", name, seconds(other), f"{other.mib:.0f}", ratio]

    def grade(self, cases: str, solution: str, *more: Word) -> Command:
        return Command([JUDGE, "grade", cases, solution, *LIMITS, *more], "score 100")

    def oj_test(self, cases: str, solution: str, *more: Word) -> Command:
        run = f"{self.python} {solution}" if solution.endswith(".py") else "./sum.bin"
        return Command([self.oj, "test", "-t", "2", "--mle", "256", "-d", cases, "-c", run, *more], "test success")

    def dmoj(self, cases: str, solution: str) -> Command:
        """DMOJ wants a problem folder, and has no parallel mode."""
        home = self.folder / "dmoj" / cases
        shutil.copytree(self.folder / cases, home, dirs_exist_ok=True)
        names = sorted(path.stem for path in home.glob("*.in"))
        listed = [{"in": f"{name}.in", "out": f"{name}.out", "points": 1} for name in names]
        (home / "init.yml").write_text(json.dumps({"test_cases": listed, "output_limit_length": 1 << 30}))
        config = {"problem_storage_globs": [str(home)], "runtime": {"python3": str(self.python)}}
        config["extra_fs"] = {
            "PY3": [{"recursive_dir": path} for path in (sys.base_prefix, str(self.python.parents[1]))]
        }
        (self.folder / f"{cases}.yml").write_text(json.dumps(config))
        cli: list[Word] = [
            self.peers / "dmoj/bin/dmoj-cli",
            "-c",
            f"{cases}.yml",
            "-e",
            "PY3",
            "--no-ansi",
            "--skip-self-test",
        ]
        return Command([*cli, "--", "submit", cases, "PY3", solution, "-tl", "10"], f"{len(names):2} AC")

    def grading(self) -> Iterator[Row]:
        for count in (3, 500, 5000):
            cases = workloads.sums(self.folder, count)
            for solution, kind in (("sum.py", "Python"), ("imports.py", "Python, four imports"), ("sum.cpp", "C++")):
                for jobs in (1, 2) if count == 500 else (1,) if count == 3 else (2,):
                    peers = {"oj-ng": self.oj_test(cases, solution, *["-j", "2"] * (jobs - 1))}
                    if (solution, jobs) == ("sum.py", 1):
                        peers["DMOJ"] = self.dmoj(cases, solution)
                    work = f"{count} cases, {kind}, -j {jobs}"
                    yield from self.paired(work, self.grade(cases, solution, "-j", str(jobs)), peers, once=count > 500)
        cases = workloads.sums(self.folder, 500)
        script = f"import judge; print(judge.grade({cases!r}, 'sum.py', jobs=2).verdict)"
        api = Command([sys.executable, "-c", script], "AC")
        yield from self.paired("500 cases, Python API, -j 2", api, {"oj-ng": self.oj_test(cases, "sum.py", "-j", "2")})
        ours = self.grade(cases, "sum.py", "--checker", "check.py", "--protocol", "testlib", "-j", "2")
        theirs = self.oj_test(cases, "sum.py", "--judge-command", f"{self.python} check.py", "-j", "2")
        yield from self.paired("500 cases, Python checker, -j 2", ours, {"oj-ng": theirs})
        helps = {"DMOJ": self.peers / "dmoj/bin/dmoj-cli", "oj-ng": self.oj}
        yield from self.paired(
            "`--help`", Command([JUDGE, "--help"]), {k: Command([v, "--help"]) for k, v in helps.items()}
        )

    def checking(self) -> Iterator[Row]:
        for megabytes in (5, 50):
            cases = workloads.spaced(self.folder, megabytes)
            loose = self.oj_test(cases, "spaced.py", "--compare-mode", "ignore-spaces-and-newlines")
            peers = {"DMOJ": self.dmoj(cases, "spaced.py"), "oj-ng": loose}
            yield from self.paired(f"{megabytes} MB, spaced otherwise", self.grade(cases, "spaced.py"), peers)
        [validator] = self.peers.glob("pt/lib/*/site-packages/problemtools/support/default_validator")
        for thousands in (100, 1000, 10_000):
            cases = workloads.floats(self.folder, thousands)
            # Only the solution and problemtools' C++ validator: none of its own start-up.
            pipeline = f"{self.python} floats.py < {cases}/1.in | {validator} {cases}/1.in {cases}/1.out . float_tolerance 1e-6"
            peer = {"problemtools' validator": Command(["sh", "-c", pipeline], status=42)}
            ours = self.grade(cases, "floats.py", "--tolerance", "1e-6")
            yield from self.paired(f"{thousands * 1000:,} numbers, tolerance", ours, peer)

    def making(self) -> Iterator[Row]:
        generator, reference, rival = (f"{self.python} {name}.py" for name in ("pairs", "sum", "same"))
        for count in (50, 500, 5000):
            home = workloads.project(self.folder, count)
            clear = functools.partial(self.clear, home / "cases", self.folder / "made")
            both = f"{self.oj} generate-input -j 2 -d made '{generator}' {count} && {self.oj} generate-output -j 2 -d made -c '{reference}'"
            ours = Command([JUDGE, "generate", home], f"{count:,} generated", clear)
            peer = {"oj-ng": Command(["sh", "-c", both], before=clear)}
            yield from self.paired(f"Generate and answer {count}, -j 2", ours, peer, once=count > 500)
        # oj searches until it finds a failure, so it is stopped, and its attempts are counted.
        hack = f"timeout 10 {self.oj} generate-input -j 2 -d made --hack-actual '{rival}' --hack-expected '{reference}' '{generator}' 1"
        run_once(Command(["sh", "-c", f"{hack} 2>&1 | grep -c 'generate input'"], before=clear), self.folder)
        theirs = int((self.folder / ".log").read_text()) / 10
        stress = ["stress", "same.py", "--generator", "pairs.py", "--reference", "sum.py", "--format", "json"]
        timing = run_once(Command([JUDGE, *stress]), self.folder)
        rate = json.loads((self.folder / ".log").read_text())["tried"] / timing.seconds
        yield [
            "Stress, inputs a second, -j 2",
            f"{rate:.0f}",
            f"{timing.mib:.0f}",
            "oj-ng",
            f"{theirs:.0f}",
            "",
            f"{rate / theirs:.1f}x",
        ]

    @staticmethod
    def clear(*folders: Path) -> None:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)

    def classes(self) -> Iterator[Row]:
        cases = workloads.sums(self.folder, 100)
        for students in (30, 300, 3000):
            folder = workloads.classroom(self.folder, students)
            rank = Command([JUDGE, "rank", cases, folder, *LIMITS], "100/100")
            loop = f'for file in {folder}/*; do {self.oj} test -t 2 --mle 256 -j 2 -d {cases} -c "{self.python} $file"; done; true'
            work = f"Rank {students} submissions on 100 cases"
            if students <= 300:
                yield from self.paired(
                    work, rank, {"oj-ng in a loop": Command(["sh", "-c", loop], "test success")}, once=True
                )
            page = rank._replace(words=[*rank.words, "-o", "page.html"], says="")
            for what, command in [(work, rank)] * (students > 300) + [
                ("... again, from the record", rank),
                ("... as HTML", page),
            ]:
                timing = run_once(command, self.folder)
                yield [what, seconds(timing), f"{timing.mib:.0f}", "", "", "", ""]

    def assignments(self) -> Iterator[Row]:
        for students in (30, 300):
            home = workloads.unit_tests(self.folder, students)
            ours = Command([JUDGE, "rank", home, home / "class", "-j", "2"], "15/15")
            one = f"PYTHONPATH={{}} PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {sys.executable} -m pytest -q {home}/test_stats.py"
            loop = Command(["sh", "-c", f"ls -d {home}/class/* | xargs -P 2 -I{{}} env {one}; true"], "15 passed")
            yield from self.paired(
                f"{students} submissions on 15 unit tests", ours, {"pytest, two at once": loop}, once=True
            )
        for count in (500, 5000):
            home = workloads.calls(self.folder, count)
            ours, plain = (
                self.grade(str(home), f"{home}/add.py"),
                self.grade(workloads.sums(self.folder, count), "sum.py"),
            )
            yield from self.paired(f"{count} calls", ours, {"judge, on stdin": plain})

    def commands(self) -> Iterator[Row]:
        """Those that no peer has."""
        homes = [workloads.project(self.folder, count) for count in (50, 500, 5000)]
        (self.folder / "one.txt").write_text("1 2\n")

        def fresh(*words: Word, removing: Path) -> Command:
            return Command([JUDGE, *words], before=functools.partial(self.clear, removing))

        kinds = {
            "generate, all up to date": lambda home: Command([JUDGE, "generate", home]),
            "solve": lambda home: Command([JUDGE, "solve", home, "one.txt"], "3"),
            "add": lambda home: fresh("add", home, "one.txt", removing=home / "cases/sum/hand"),
            "show": lambda home: Command([JUDGE, "show", home, "pairs/001"], "answer"),
            "verify": lambda home: Command([JUDGE, "verify", home], "no faults"),
            "verify --mutants": lambda home: Command([JUDGE, "verify", home, "--mutants"], "mutant"),
            "export": lambda home: fresh("export", home, "-o", "package", removing=self.folder / "package"),
            "init": lambda _: fresh("init", "new", removing=self.folder / "new"),
            "doctor": lambda _: Command([JUDGE, "doctor"], "refused"),
        }
        for name, command in kinds.items():
            sizes = homes[:1] if name in ("init", "doctor") else homes
            yield [f"`{name}`", *map(seconds, side_by_side(list(map(command, sizes)), self.folder, 1))]

    def accuracy(self) -> Iterator[Row]:
        workloads.lay_case(self.folder / "busy", "1", "30000000\n", "0\n")
        programs: dict[str, list[Word]] = {
            "Python, a loop": [self.python, "busy.py"],
            "Python, sorting": [self.python, "sorting.py"],
            "C, a loop": ["./busy.bin"],
        }
        for name, command in programs.items():
            direct, reported = [], []
            for _ in range(5 * self.rounds):
                before = resource.getrusage(resource.RUSAGE_CHILDREN)
                subprocess.run(command, cwd=self.folder, input=b"30000000\n", capture_output=True, check=True)
                after = resource.getrusage(resource.RUSAGE_CHILDREN)
                direct.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
                grade = ["grade", "busy", command[-1], "--time-limit=9", "--memory-limit=1GiB", "--format=json"]
                run_once(Command([JUDGE, *grade]), self.folder)
                reported.append(json.loads((self.folder / ".log").read_text())["results"][0]["cpu_s"])
            ours, theirs = statistics.median(reported), statistics.median(direct)
            yield [name, f"{ours:.3f} s", f"{theirs:.3f} s", f"{ours / theirs - 1:+.1%}"]


PARTS = {
    "grading": PAIRED,
    "checking": PAIRED,
    "making": PAIRED,
    "classes": PAIRED,
    "assignments": PAIRED,
    "commands": ["Command", "50 cases", "500 cases", "5000 cases"],
    "accuracy": ["Program", "CPU time reported", "Run directly", "Difference"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)} (default: all)")
    parser.add_argument("--peers", type=Path, default=Path.home() / ".cache/judge-peers", help="where to install them")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    install_peers(options.peers)
    with tempfile.TemporaryDirectory() as folder:
        isolate_caches(Path(folder, "cache"))
        bench = Bench(Path(folder), options.peers.absolute(), options.rounds)
        for part in options.parts or PARTS:
            table = tabulate(list(getattr(bench, part)()), PARTS[part], "github", disable_numparse=True)
            print(f"## {part.title()}\n\n{table}\n", flush=True)


if __name__ == "__main__":
    main()
