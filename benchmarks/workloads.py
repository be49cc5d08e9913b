"""The programs and cases that the benchmarks use. Cases are drawn afresh on each run."""

import random
import subprocess
from pathlib import Path

SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
PROGRAMS = {
    "sum.py": SUM,
    "same.py": "print(sum(map(int, input().split())))\n",
    "imports.py": "import collections, re, dataclasses, random\n" + SUM,
    "sum.cpp": '#include <iostream>\nint main() { long long a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n',
    "pairs.py": "import random, sys\nif sys.argv[1:]:\n    random.seed(int(sys.argv[1]))\n"
    "print(random.randrange(10**9), random.randrange(10**9))\n",
    # The same check under two conventions: ours gives input, output, answer, and so does oj.
    "check.py": "import sys\ngiven, output = (open(name).read().split() for name in sys.argv[1:3])\n"
    "sys.exit(0 if output == [str(sum(map(int, given)))] else 1)\n",
    "spaced.py": "import sys\nrows = ''.join(f'{n} ' + '\\n' * (n % 10 == 9) for n in range(100000, 101000)).encode()\n"
    "for _ in range(int(input())):\n    sys.stdout.buffer.write(rows)\n",
    "floats.py": "import sys\nrow = ''.join(f'{i / 7:.7f}\\n' for i in range(1000)).encode()\n"
    "for _ in range(int(input())):\n    sys.stdout.buffer.write(row)\n",
    # In a function, since the speed of global names varies with the hash seed.
    "busy.py": "def main():\n    total = 0\n    for i in range(int(input())):\n        total += i * i % 7\n"
    "main()\nprint(0)\n",
    "sorting.py": "def main():\n    n = int(input()) // 8\n    rows = sorted(i * 7919 % 1000003 for i in range(n))\n"
    "    len({row: i for i, row in enumerate(rows)})\nmain()\nprint(0)\n",
    "busy.c": '#include <stdio.h>\nint main(void) { unsigned long n, x = 1; if (scanf("%lu", &n) != 1) return 1;\n'
    'for (n *= 10; n; n--) x = x * x % 1000003 + n; printf("%d\\n", x == 999999); }\n',
}
MIDDLE = "def middle(numbers):\n    return sorted(numbers)[len(numbers) // 2]\n"
PROJECT = """problems:
  sum:
    reference: sum.py
    generate:
      pairs: {{run: "pairs.py {{seed}}", count: {count}}}
    expect: {{same.py: AC}}
"""


def lay_programs(folder: Path) -> None:
    for name, source in PROGRAMS.items():
        (folder / name).write_text(source)
    subprocess.run(["gcc", "-O2", "-o", "busy.bin", "busy.c"], cwd=folder, check=True)
    subprocess.run(["g++", "-O2", "-o", "sum.bin", "sum.cpp"], cwd=folder, check=True)


def lay_case(folder: Path, name: str, given: str, answer: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.in").write_text(given)
    (folder / f"{name}.out").write_text(answer)


def sums(folder: Path, count: int) -> str:
    name = f"sums{count}"
    for index in range(0 if (folder / name).exists() else count):
        a, b = random.randrange(10**9), random.randrange(10**9)
        lay_case(folder / name, f"{index}", f"{a} {b}\n", f"{a + b}\n")
    return name


def spaced(folder: Path, megabytes: int) -> str:
    """The solution ends each line of ten numbers with a space, and the answer does not."""
    blocks = megabytes * 10**6 // 7000
    block = "".join(f"{n}\n" if n % 10 == 9 else f"{n} " for n in range(100000, 101000))
    lay_case(folder / f"spaced{megabytes}", "1", f"{blocks}\n", block * blocks)
    return f"spaced{megabytes}"


def floats(folder: Path, thousands: int) -> str:
    """Every number differs from the answer's in its last digits."""
    lay_case(
        folder / f"floats{thousands}", "1", f"{thousands}\n", "".join(f"{i / 7:.9f}\n" for i in range(1000)) * thousands
    )
    return f"floats{thousands}"


def classroom(folder: Path, students: int) -> str:
    """No two are the same file, and one in ten is wrong on half the cases."""
    name = f"class{students}"
    (folder / name).mkdir(exist_ok=True)
    for index in range(students):
        source = SUM if index % 10 else SUM.replace("a + b", "a + b + a % 2")
        (folder / name / f"student{index:04}.py").write_text(f"# {index} of {students}\n{source}")
    return name


def unit_tests(folder: Path, students: int) -> Path:
    """A file of 15 tests, and a class in which one in ten fails some. Each student has a folder."""
    home = folder / f"units{students}"
    cases = [(random.sample(range(100), random.randint(1, 9))) for _ in range(15)]
    tests = "".join(
        f"def test_{n}():\n    assert middle({case}) == {sorted(case)[len(case) // 2]}\n"
        for n, case in enumerate(cases)
    )
    files = {"test_stats.py": f"from stats import middle\n{tests}", "model.py": MIDDLE}
    files["judge.yaml"] = "problems: {stats: {tests: test_stats.py, submit: stats.py, reference: model.py}}"
    for index in range(students):
        source = MIDDLE if index % 10 else MIDDLE.replace("len(numbers)", "(len(numbers) - 1)")
        files[f"class/student{index:04}/stats.py"] = f"# {index} of {students}\n{source}"
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return home


def calls(folder: Path, count: int) -> Path:
    """The cases of `sums`, as calls."""
    home = folder / f"calls{count}"
    for index in range(count):
        a, b = random.randrange(10**9), random.randrange(10**9)
        lay_case(home / "cases/add", f"{index}", f"add({a}, {b})\n", f"{a + b}\n")
    (home / "judge.yaml").write_text("problems: {add: {input: call}}")
    (home / "add.py").write_text("def add(a, b):\n    return a + b\n")
    return home


def project(folder: Path, count: int) -> Path:
    home = folder / f"project{count}"
    home.mkdir(exist_ok=True)
    for name in ("sum.py", "same.py", "pairs.py"):
        (home / name).write_text(PROGRAMS[name])
    (home / "judge.yaml").write_text(PROJECT.format(count=count))
    return home
