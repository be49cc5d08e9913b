"""Feed one engine many different programs from several threads, and print what it holds as it goes.

python benchmarks/endurance.py [PROGRAMS]
"""

import argparse
import contextlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from tabulate import tabulate

import judge

CALLERS = 4
MIB = 1 << 20


def grade_one(engine: judge.Judge, folder: Path, number: int) -> None:
    """Every tenth program is wrong, and every verdict is checked."""
    is_right = number % 10 != 0
    source = folder / f"student{number}.py"
    source.write_text(f"serial = {number}\nprint(sum(map(int, input().split())) + {0 if is_right else 1})\n")
    [result] = engine.grade(folder / "cases", source).result().results
    source.unlink()
    if result.verdict != ("AC" if is_right else "WA"):
        raise SystemExit(f"{source.name}: {result.verdict} {result.message} {result.first_failure}")


def holdings() -> list[str]:
    """Memory, descriptors and threads of this process; then the number and memory of its descendants."""
    own = psutil.Process()
    sizes = []
    for child in own.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            sizes.append(child.memory_full_info().pss)
    figures = own.memory_info().rss / MIB, own.num_fds(), own.num_threads(), len(sizes), sum(sizes) / MIB
    return [f"{figure:.0f}" for figure in figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("programs", nargs="?", type=int, default=100_000)
    programs = parser.parse_args().programs
    rows, done = [], 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["JUDGE_CACHE"] = str(folder / "cache")
        (folder / "cases").mkdir()
        (folder / "cases/1.in").write_text("40 2\n")
        (folder / "cases/1.ans").write_text("42\n")
        with judge.Judge() as engine, ThreadPoolExecutor(CALLERS) as callers:
            for mark in (programs // 100, programs // 10, programs // 2, programs):
                for start in range(done, mark, 100):  # in small lots, so that this script holds little itself
                    list(callers.map(lambda n: grade_one(engine, folder, n), range(start, min(start + 100, mark))))
                done = mark
                rows.append([f"{done:,}", *holdings()])
    headers = ["Programs", "MiB", "Descriptors", "Threads", "Child processes", "Their MiB"]
    print(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
