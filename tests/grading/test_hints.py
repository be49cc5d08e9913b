"""A beginner's slip is named."""

import resource

import pytest
from driver import case, need_tool_for, said_of

IN_THREAD = "new Thread(() -> System.out.println((new int[1])[2])).start();"
SCANNERS = """public class Two {
    static int ask() { return new java.util.Scanner(System.in).nextInt(); }
    public static void main(String[] args) { System.out.println(ask() + ask()); }
}"""
FREOPEN = '#include <cstdio>\nint main() { freopen("a.in", "r", stdin); freopen("a.out", "w", stdout); puts("5"); }'
DEEP = """#include <stdio.h>
__attribute__((noinline)) int f(int n) { volatile char p[40]; p[0] = 0; return n ? f(n - 1) + p[0] : 0; }
int main(void) { printf("%d\\n", 5 + f(1000000)); }"""


@pytest.mark.parametrize(
    ("name", "source", "verdict", "hint"),
    [
        ("a.c", '#include <stdio.h>\nvoid main() { printf("%d\\n", 5); }', "RE", "its output was right"),
        ("a.py", "print(int(input()) + int(input()))\ninput()", "RE", "its output was right"),
        ("a.py", "print(int(input('First: ')) + int(input('Second:')))", "WA", "a prompt counts as output"),
        ("a.cpp", FREOPEN, "WA", "must read standard input"),
        ("a.py", "print(sum(map(int, open('sum.in'))))", "RE", "must read standard input"),
        ("a.py", "open('log.txt', 'w').write('5')\nprint(5)", "RE", "unless `scratch` is set"),
        ("Two.java", SCANNERS, "RE", "make one, and use it for every read"),
        (
            "a.py",
            "import threading\nthreading.Thread(target=lambda: [][1]).start()",
            "WA",
            "threads ended with an exception",
        ),
        (
            "A.java",
            f"class A {{ public static void main(String[] a) {{ {IN_THREAD} }} }}",
            "WA",
            "threads ended with an exception",
        ),
    ],
)
def test_the_cause_is_named(judge, name, source, verdict, hint):
    need_tool_for(name)
    judge.write(case("t/1", "2\n3", 5), {name: source})
    result = judge.grade("t", name)
    assert result["verdict"] == verdict
    assert hint in said_of(result)


@pytest.mark.parametrize("source", ["print(6)", "print(15)", "print('Sum: 6')", "print(6)\nexit(1)"])
def test_a_plain_mistake_gets_no_hint(judge, source):
    judge.write(case("t/1", "2\n3", 5), {"a.py": source})
    assert "Hint" not in said_of(judge.grade("t", "a.py", status=1))


def test_a_low_hard_limit_on_the_stack_is_named(judge):
    need_tool_for("a.c")
    judge.write(case("t/1", "", 5), {"a.c": DEEP})
    result = judge.grade("t", "a.c", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20)))
    assert "`ulimit -H -s` holds to 8 MiB" in said_of(result)
