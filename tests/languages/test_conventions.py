"""Lone files as people write and save them."""

import re
import subprocess
import sys

import pytest
from driver import case, need_tool_for

LOCAL_ONLY = '#include <stdio.h>\n#ifndef ONLINE_JUDGE\n#include "my_debug.h"\n#endif\nint main() { puts("5"); }\n'


def java(body="System.out.println(5);"):
    return f"public class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}\n"


FILES = {
    "UP.JS": "console.log(5);",
    "local.c": LOCAL_ONLY,
    "local.cpp": LOCAL_ONLY,
    "Local.java": java('if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(5);'),
    "West.java": ("// caf\u00e9\n" + java()).encode("cp1252"),
    "East.java": ("/* \u6c42\u548c */\n" + java()).encode("gbk"),
    "my lab-1.java": "class A { static long n = 5; void main(int a) {} }\nclass B { public static void main(String... a) { System.out.println(A.n); } }",
    "pool.py": "from multiprocessing.pool import ThreadPool\nprint(ThreadPool(2).map(abs, [-5])[0])",
    "pool.pypy": "from multiprocessing.dummy import Pool\nprint(Pool(2).map(abs, [-5])[0])",
}


@pytest.mark.parametrize("name", FILES)
def test_is_accepted(judge, name):
    need_tool_for(name)
    judge.write(case("t/1", "", 5), {name: FILES[name]})
    result = judge.grade("t", name)
    assert result["verdict"] == "AC", result


def test_a_java_string_that_is_not_utf_8_is_refused_by_name(judge):
    need_tool_for("a.java")
    judge.write(case("t/1", "", "caf\u00e9"), {"a.java": java('System.out.println("caf\u00e9");').encode("cp1252")})
    assert "for encoding UTF-8" in judge.grade("t", "a.java", status=1)["message"]


def test_a_java_main_with_no_arguments_runs_from_java_25(judge):
    need_tool_for("a.java")
    version = int(re.search(r"\d+", subprocess.check_output(["javac", "-version"], text=True))[0])
    judge.write(case("t/1", "", 5), {"a.java": "class A { void main() { System.out.println(5); } }"})
    assert judge.verdict("t", "a.java") == ("AC" if version >= 25 else "CE")


def test_a_package_that_a_pth_file_names_is_found_once_it_is_granted(judge):
    judge("--without-pip", "env", command=[sys.executable, "-m", "venv"])
    [site] = judge.folder.glob("env/lib/*/site-packages")
    judge.write({site / "editable.pth": str(judge / "source"), "source/tools.py": "FIVE = 5"}, case("t/1", "", 5))
    judge.write({"judge.yaml": "languages: {python: {tool: env/bin/python, grants: [source]}}"})
    judge.write({"a.py": "import tools\nprint(tools.FIVE)"})
    assert judge.verdict("t", "a.py") == "AC"
