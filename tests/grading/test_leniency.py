"""`prompts`, `exit_code`, `find` and `languages`; and the hints that name them."""

import shutil

import pytest
from assignments import graded, problem, ranked
from driver import SUM, TOOLS, case, said_of

CASE = case("cases/p/1", "40\n2", 42)
ASKS = "a = int(input('First: '))\nprint(a + int(input('Second: ')))\n"


def verdicts(judge, sources):
    return {name: result["verdict"] for name, result in ranked(judge, sources).items()}


@pytest.mark.parametrize(
    ("source", "keys", "named"),
    [
        (ASKS, {"prompts": "ignore"}, "`prompts: ignore`"),
        (ASKS + "input('Press Enter')", {"prompts": "ignore"}, "`prompts: ignore`"),
        ("print(42)\ninput()\ninput()\ninput()", {"prompts": "ignore"}, "`prompts: ignore`"),
        ("print(42)\nexit(3)", {"exit_code": "ignore"}, "`exit_code: ignore`"),
        ("print('That makes 42 apples')", {"checker": {"find": r"\d+"}}, "find:"),
        ("open('out.txt', 'w').write('42')", {"output_file": "out.txt"}, "`output_file`"),
        ("import os\nif os.fork(): os.wait(); print(42)", {"processes": 2}, "`processes`"),
    ],
)
def test_a_failure_names_the_key_that_allows_it(judge, source, keys, named):
    strict = graded(problem(judge, CASE), source)
    assert strict["verdict"] != "AC"
    assert named in said_of(strict)
    assert graded(problem(judge, **keys), source)["verdict"] == "AC"


def test_a_function_that_prints_nothing_names_the_keys_for_functions(judge):
    assert "`input: call`" in said_of(graded(problem(judge, CASE), "def add(a, b): return a + b"))


def test_ignoring_prompts_forgives_nothing_else(judge):
    sources = {
        "loop.py": "total = 0\ntry:\n    while True: total += int(input('> '))\nexcept EOFError: print(total)",
        "too_many.py": "print(int(input()) + int(input()) + int(input()))",
        "prints.py": "print('First:')\n" + ASKS,
        "raises.py": ASKS + "raise EOFError",
    }
    expected = {"loop.py": "AC", "too_many.py": "WA", "prints.py": "WA", "raises.py": "RE"}
    assert verdicts(problem(judge, CASE, prompts="ignore"), sources) == expected


ENDINGS = {
    ".py": ("print(42)\n%s", "exit(1)", "raise OSError('x' * 9999)"),
    ".c": ('#include <stdio.h>\n#include <stdlib.h>\nint main() { puts("42"); fflush(0); %s; }', "return 7", "abort()"),
    ".java": (
        "class A { public static void main(String[] a) { System.out.println(42); %s; } }",
        "System.exit(1)",
        "throw new Error()",
    ),
    ".js": ("console.log(42); %s", "process.exitCode = 1", "null.x"),
    ".rs": ('fn main() { println!("42"); %s; }', "std::process::exit(101)", "panic!()"),
    ".go": (
        'package main\nimport ("fmt"; "os")\nfunc main() { fmt.Println(42); _ = os.Args; %s }',
        "os.Exit(2)",
        "panic(1)",
    ),
    ".cs": (
        "class A { static void Main() { System.Console.WriteLine(42); %s; } }",
        "System.Environment.Exit(1)",
        "throw new System.Exception()",
    ),
}


def test_ignoring_the_exit_code_leaves_signals_and_exceptions(judge):
    sources, expected = {}, {}
    for suffix, (source, exits, crashes) in ENDINGS.items():
        if shutil.which(TOOLS.get(suffix, "sh")):
            sources |= {f"exits{suffix}": source % exits, f"crashes{suffix}": source % crashes}
            expected |= {f"exits{suffix}": "AC", f"crashes{suffix}": "RE"}
    assert verdicts(problem(judge, CASE, exit_code="ignore"), sources) == expected


def test_find_compares_groups_under_a_tolerance(judge):
    checker = {"find": r"(?i)area\D*([\d.]+\d)", "tolerance": 0.01}
    problem(judge, case("cases/p/1", "", "Radius 2\nArea: 12.566"), checker=checker)
    sources = {
        "near.py": "print('For 2, the area is 12.57.')",
        "far.py": "print('area 13.0')",
        "twice.py": "print('area 12.57, area 12.57')",
        "silent.py": "print(12.566)",
    }
    assert verdicts(judge, sources) == {"near.py": "AC", "far.py": "WA", "twice.py": "WA", "silent.py": "WA"}


@pytest.mark.parametrize(("pattern", "cause"), [(r"^(\d+)+$", "took more than"), ("total", "finds nothing")])
def test_a_pattern_that_does_not_work_is_the_problems_fault(judge, pattern, cause):
    result = graded(problem(judge, CASE, checker={"find": pattern}, own_time_limit="0.3s"), "print('1' * 60 + 'x')")
    assert result["verdict"] == "JE"
    assert cause in said_of(result)


def test_other_languages_are_a_compile_error(judge):
    result = graded(problem(judge, CASE, languages=["c", "C++"]), SUM)
    assert (result["verdict"], result["message"]) == ("CE", "this problem does not allow python, only: c, cpp")
