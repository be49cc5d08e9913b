"""A case's arguments and files, `input_file` and `output_file`."""

import pytest
from assignments import graded, problem, ranked
from driver import case, need_tool_for, said_of, verdicts

COPY = r"""
    #include <stdio.h>
    int main(int count, char** words) {
        int a, b;
        if (fscanf(fopen("in.txt", "r"), "%d", &a) + fscanf(fopen("more/b.txt", "r"), "%d", &b) != 2) return 1;
        fprintf(fopen("out.txt", "w"), "%d %s\n", a + b, words[1]);
    }
"""


def test_a_reference_and_a_checker_get_them_too_and_there_is_one_build(judge):
    need_tool_for("a.c")
    cache = judge.use_own_cache()
    for number in range(3):
        stem = f"cases/p/{number}"
        judge.write({f"{stem}.in": "1", f"{stem}.files/more/b.txt": str(number), f"{stem}.yaml": f"args: [0{number}]"})
    checker = """
        import pathlib, sys
        word = pathlib.Path(sys.argv[1]).with_name("args").read_text()
        wanted = f"{1 + int(open('more/b.txt').read())} {word}"
        exit(not open(sys.argv[2]).read() == open(sys.argv[3]).read() == wanted)
    """
    keys = {"input_file": "in.txt", "output_file": "out.txt", "checker": {"run": "check.py", "protocol": "testlib"}}
    problem(judge, {"model.c": COPY, "check.py": checker}, reference="model.c", **keys)
    assert verdicts(graded(judge, COPY + "// mine", name="ann.c")) == ["AC"] * 3
    assert len(list(cache.glob("builds/*/ann.c"))) == 1


def test_a_bare_folder_has_them_and_shows_a_hint_only_on_failure(judge):
    extras = {"c/1.yaml": "args: -n 'a b'\ndescription: with a blank\nhint: Mind it.", "c/1.files/2.in": "data"}
    judge.write(case("c/1", "", "['-n', 'a b'] data"), extras)
    judge.write({"right.py": "import sys\nprint(sys.argv[1:], open('2.in').read())", "wrong.py": ""})
    [passed] = judge.grade("c", "right.py")["cases"]
    assert (passed["verdict"], passed["message"], passed["description"]) == ("AC", "", "with a blank")
    shown = judge("grade", "c", "wrong.py", status=1).stdout
    assert "with a blank" in shown
    assert "Hint: Mind it." in shown
    judge.write({"c/1.yaml": "args: [-n, a b]\ndescription:\nhint:"})
    assert judge.verdict("c", "right.py") == "AC"
    judge.write({"c/1.yaml": "arg: 1"})
    assert "1.yaml:1: arg: unknown key 'arg'; did you mean args" in judge.refusal("grade", "c", "right.py")


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]], ids=["confined", "unconfined"])
def test_an_output_file_is_a_bounded_plain_file(judge, options):
    problem(judge, case("cases/p/1", "", 42), output_file="out.txt", output_limit="1MiB")
    link = f"import os\ntry: os.symlink({str(judge / 'cases/p/1.ans')!r}, 'out.txt')\nexcept OSError: pass"
    expected = {
        link: "WA",
        "import os\nos.mkdir('out.txt')": "WA",
        "print(42)": "WA",
        "open('out.txt', 'w').write('42' + ' ' * (2 << 20))": "OLE",
        "import os\nos.write(os.open('out.txt', os.O_CREAT | os.O_WRONLY, 0), b'42')\nprint('done')": "AC",
    }
    assert {source: graded(judge, source, *options)["verdict"] for source in expected} == expected


def test_no_file_is_left_from_an_earlier_case_or_solution(judge):
    problem(judge, case("cases/p/1", 1, 42), case("cases/p/2", 2, 42), input_file="in.txt", output_file="out.txt")
    results = ranked(judge, {"a.py": "if '1' in open('in.txt').read(): open('out.txt', 'w').write('42')", "b.py": ""})
    assert (verdicts(results["a.py"]), verdicts(results["b.py"])) == (["AC", "WA"], ["WA", "WA"])
    assert "must write its answer to the file out.txt" in said_of(results["b.py"])
