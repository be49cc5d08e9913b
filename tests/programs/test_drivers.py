import pytest
from assignments import graded, problem, ranked
from driver import case, need_tool_for, said_of

C_GCD = "long long gcd(long long a, long long b) { return b ? gcd(b, a % b) : a; }\n"
JAVA_GCD = "class Solution { static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a %% b); } %s }\n"
JAVA_MAIN = 'public static void main(String[] a) { System.out.println("mine"); }'
PYTHON_GCD = "from math import gcd\n"
SUBMISSIONS = {
    ".c": {
        "plain.c": C_GCD,
        "driver.c": "\ufeff#include <stdio.h>\n" + C_GCD + 'int main(void) { puts("main()"); }',
        "project/gcd.c": C_GCD,
        "project/main.c": "int main() { return 1; }",
        "project/driver.c": "this is their copy of the driver, broken",
    },
    ".cpp": {"typeless.cpp": C_GCD + "main() { gcd(1, 2); }", "signed.cpp": C_GCD + "signed main(int c, char** v) {}"},
    ".java": {
        "Renamed (1).java": "package homework;\npublic " + JAVA_GCD % JAVA_MAIN,
        "Driver.java": JAVA_GCD % "" + f"public class Driver {{ {JAVA_MAIN} }}",
    },
    ".py": {
        "guarded.py": PYTHON_GCD + "if __name__ == '__main__': print(gcd(4, 6))",
        "unguarded.py": PYTHON_GCD + "print('trying')\nprint(gcd(*map(int, input().split())))",
        "driver.py": PYTHON_GCD,
    },
}


@pytest.mark.parametrize("suffix", SUBMISSIONS)
def test_a_renamed_file_or_a_main_of_its_own_does_no_harm(judge, suffix):
    need_tool_for(f"a{suffix}")
    judge("init", "--example", "driver")
    judge.write({f"class/{name}": source for name, source in SUBMISSIONS[suffix].items()})
    for result in judge.rank("gcd", "class").values():
        assert result["verdict"] == "AC", said_of(result)


def test_an_olympiad_grader_with_a_header(judge):
    need_tool_for("a.cpp")
    files = {
        "grader/guess.h": "bool is_below(int);\nint find();",
        "grader/grader.cpp": """
            #include <iostream>
            #include "guess.h"
            static int secret;
            bool is_below(int n) { return n < secret; }
            int main() { std::cin >> secret; std::cout << find(); }
        """,
    }
    problem(judge, files, case("cases/p/1", 7, 7), driver={"cpp": "grader/grader.cpp"})
    source = '#include "guess.h"\nint find() { int n = 0; while (is_below(n)) n++; return n; }'
    results = ranked(judge, {"ann.cpp": source, "bob.py": "print(7)"})
    assert results["ann.cpp"]["verdict"] == "AC"
    assert "no driver for python, only for: cpp" in results["bob.py"]["message"]


def test_a_python_driver_never_gets_the_model_beside_it(judge):
    files = {"own/run.py": "from answer import f\nprint(f())", "own/answer.py": "def f(): return 1"}
    problem(judge, files, {"cases/p/1.in": ""}, driver={"python": "own/run.py"}, reference="own/answer.py")
    sources = {"right.py": "f = lambda: 1", "wrong.py": "f = lambda: 2", "broken.py": "def"}
    assert [ranked(judge, sources)[name]["verdict"] for name in sources] == ["AC", "WA", "CE"]


def test_a_packages_own_driver_may_fork(judge):
    driver = "import os\nif os.fork():\n    os.wait()\nelse:\n    import solution"
    files = {
        "problem.yaml": "limits: {time_limit: 1}\nproblem_format_version: 2025-09",
        "include/python3/main.py": driver,
    }
    judge.write({f"p/{name}": text for name, text in (files | case("data/secret/1", "", 1)).items()})
    assert graded(judge, "print(1)", name="solution.py")["verdict"] == "AC"


def test_a_function_with_no_driver_is_told_of_the_key(sums):
    need_tool_for("a.c")
    sums.write({"a.c": C_GCD})
    assert "needs a `driver`" in sums.grade("cases", "a.c")["message"]
