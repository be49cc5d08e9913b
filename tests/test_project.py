"""judge.yaml, and the commands that make and show cases."""

import contextlib
import sys

import pytest
from driver import SUM, need_tool_for, verdicts
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import InputError
from judge.formats.project.loader import Project
from judge.model.units import parse_size, parse_time

GENERATOR = "generators/sum/pairs.py"


def generated(project):
    return {
        path.relative_to(project.folder): path.read_bytes() for path in project.folder.glob("cases/*/generated/*/*")
    }


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "time_limit",
            "time_limt",
            "judge.yaml:3: problems.sum.time_limt: unknown key 'time_limt'; did you mean time_limit?",
        ),
        ("1s ", "soon ", "problems.sum.time_limit: expected a time"),
        ("count: 5", "count: many", "problems.sum.generate.small.count: expected a whole number, got text"),
        ("memory_limit", "time_limit", "judge.yaml:4: the key 'time_limit' is repeated"),
        ("exact.py", "absent.py", "problems.sum.reference: solutions/sum/absent.py: no such file"),
        ("py: WA", "py: WRONG", "unknown verdict 'WRONG'"),
        ("floats.py", "float.py", "did you mean floats.py?"),
        ("large: {points", "larg: {points", "unknown group 'larg'; did you mean large?"),
        ("    memory_limit: 256MiB", "\tmemory_limit: 1", "indent with spaces"),
        ("memory_limit: 256MiB", "checker: {run: cases/sum/validate.py}", "needs the key protocol"),
        ("memory_limit: 256MiB", "checker: " + "[" * 100, "levels of nesting"),
    ],
)
def test_a_mistake_is_located(project, old, new, said):
    project.edit("judge.yaml", old, new)
    assert said in project.refusal("generate")


values = st.recursive(
    st.sampled_from(["", "1s", "-1", "1e-6", "a.py", "null", "true", "'{'", "../x", "2020-13-01", "*a", "AC"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(
            st.sampled_from(["run", "count", "tolerance", "protocol", "a.py", "1", "points", "svg"]), inner
        ).map(lambda pair: "{{{}: {}}}".format(*pair))
    ),
    max_leaves=3,
)


@given(
    st.sampled_from(["time_limit", "checker", "generate", "groups", "expect", "reference", "draw", "library"]), values
)
def test_any_configuration_loads_or_is_refused_by_name(tmp_path_factory, key, value):
    folder = tmp_path_factory.getbasetemp()
    (folder / "a.py").write_text(SUM)
    (folder / "judge.yaml").write_text(f"problems:\n  p:\n    {key}: {value}\n")
    try:
        assert Project(folder / "judge.yaml").problem("p").name == "p"
    except InputError as error:
        assert "judge.yaml" in str(error)
    finally:
        (folder / "judge.yaml").unlink()


def test_units():
    assert {parse_size(text) for text in ("256MiB", "256MB", "256M", 256, "0.25 GiB", "262144k")} == {256 << 20}
    assert {parse_time(text) for text in ("1.5s", "1500ms", 1.5, "1.5 S")} == {1.5}
    for text in ("0", "-1", "nan", "1e999", "1,5", True):
        with contextlib.suppress(ValueError):
            pytest.fail(f"{text} gave {parse_time(text)}")


def test_configuration_as_notepad_saves_it(project):
    text = (project / "judge.yaml").read_text().replace("memory_limit: 256MiB", "checker: {tolerance: 1e-6}")
    project.write({"judge.yaml": "\ufeff" + text.replace("\n", " \r\n").rstrip()})
    assert project.grade("sum", "floats.py")["score"] == 40


def test_generation_repeats_and_redoes_only_what_is_stale(project):
    assert "10 generated, 10 answered" in project("generate").stdout
    first = generated(project)
    (project / GENERATOR).touch()
    assert "all up to date" in project("generate").stdout
    project.edit(
        "judge.yaml",
        "      small: {run",
        f'      tiny: {{run: "{GENERATOR} --max 0 --seed {{seed}}", count: 2}}\n      small: {{run',
    )
    said = project("generate").stdout
    assert "2 generated, 2 answered" in said
    assert "generated/tiny/002 is a duplicate of generated/tiny/001" in said
    assert first.items() < generated(project).items()
    project.edit("solutions/sum/exact.py", "a + b", "b + a")
    project.edit("judge.yaml", "count: 2", "count: 0")
    assert "0 generated, 10 answered" in project("generate").stdout
    assert generated(project) == first


def test_an_edited_generated_file_is_neither_trusted_nor_lost(project):
    project("generate")
    project.write({"cases/sum/generated/small/001.ans": "mine\n", "cases/sum/generated/small/own.in": "1 1\n"})
    result = project.grade("sum", "exact.py", status=0)
    assert "generated/small/own" in [case["name"] for case in result["cases"]]
    assert b"mine\n" in generated(project).values()


def test_invalid_inputs(project):
    project.write({"cases/sum/hand/bad.in": "1\n"})
    assert "hand/bad.in: is not a valid input: expected one line" in project.refusal("generate")
    (project / "cases/sum/hand/bad.in").unlink()
    project.edit("judge.yaml", "--max 1000 ", f"--max {10**19} ")
    assert "made an invalid input" in project("generate", status=3).stderr


def test_add_solve_and_show(project):
    project.write({"a.txt": b"\xef\xbb\xbf1 2 \r\n", "other/a.txt": "3 4", "bad.txt": "x"})
    assert "bad.txt" in project.refusal("add", "sum", "a.txt", "bad.txt")
    assert not (project / "cases/sum/hand").exists()
    assert "already a case" in project("add", "sum", "a.txt", "other/a.txt", "a.txt").stdout
    stored = {path.name: path.read_text() for path in (project / "cases/sum/hand").iterdir()}
    assert stored == {"a.in": "1 2\n", "a.ans": "3\n", "a-2.in": "3 4\n", "a-2.ans": "7\n"}
    assert project("solve", "sum", stdin="20 22").stdout == "42\n"
    assert project("solve", "sum", "a.txt").stdout == "3\n"
    assert "| 7" in project("show", "sum", "a-2", "floats.py").stdout


def test_groups_with_points(project):
    result = project.grade("sum", "floats.py")
    assert verdicts(result) == ["AC"] * 6 + ["WA"] + ["SKIP"] * 4
    assert [(g["name"], g["points"], g["max_points"]) for g in result["groups"][1:]] == [
        ("small", 40, 40),
        ("large", 0, 60),
    ]


def test_libraries_are_open_to_whom_they_should_be(project):
    project.edit("judge.yaml", "    validator:", "    library: open\n    private_library: closed\n    validator:")
    project.write({"open/reading.py": "def read(): return map(int, input().split())", "closed/adding.py": "add = sum"})
    using_both = "from adding import add\nimport reading\nprint(add(reading.read()))"
    project.write({"solutions/sum/exact.py": using_both, "solutions/sum/dropped_in.py": using_both})
    project.write(
        {"public.py": "import reading\nprint(sum(reading.read()))", "solutions/sum/copies.py": "import exact"}
    )
    got = {name: result["verdict"] for name, result in project.rank("sum", "solutions/sum", "public.py").items()}
    assert got == {"exact.py": "AC", "public.py": "AC", "floats.py": "WA", "dropped_in.py": "RE", "copies.py": "RE"}
    project.write({"closed/adding.py": "add = max"})
    assert "10 answered" in project("generate").stdout


def test_a_scratch_folder_is_private_and_bounded(project):
    project.edit("judge.yaml", "    validator:", "    scratch: 1MiB\n    validator:")
    project.write({"writes.py": "import os\nos.mkdir('d')\nopen('d/f', 'x').write('x')\n" + SUM})
    project.write({"floods.py": "for i in range(40): open(str(i), 'w').write('x' * 100_000)\n" + SUM})
    assert project.grade("sum", "writes.py")["verdict"] == "AC"
    assert project.grade("sum", "floods.py")["verdict"] == "OLE"


def test_languages_can_be_changed_and_added(sums):
    need_tool_for("a.c")
    config = f"""languages:
      python: {{time_multiplier: 3, tool: {sys.executable}}}
      c: {{build: "gcc -DPLUS=+ -o {{executable}} {{sources}}"}}
      awk: {{suffixes: [.awk], run: "awk -f {{entry}}"}}"""
    main = '#include <stdio.h>\nint main(){int a,b;scanf("%d%d",&a,&b);printf("%d",a PLUS b);}'
    sums.write({"judge.yaml": config, "a.awk": "{print $1 + $2}", "a.c": main})
    results = sums.json("grade", "cases", "right.py", "a.awk", "a.c", "--time-limit=1", status=0)["results"]
    assert [result["limits"]["time_s"] for result in results] == [3, 1, 1]


def test_init_overwrites_nothing(project):
    assert "exists already" in project.refusal("init")


def test_doctor(judge):
    assert judge("doctor").stdout.count("refused") == 6
    assert judge("doctor", "--no-sandbox").stdout.count("ALLOWED") == 6


def test_bash_completes_commands(judge):
    ask = 'COMP_WORDS=(judge gr); COMP_CWORD=1; _shtab_judge; echo "${COMPREPLY[@]}"'
    assert judge("-s", command=["bash"], stdin=judge("completion", "bash").stdout + ask).stdout.split() == ["grade"]


def test_pytest_plugin(project):
    pytest_there = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    assert "no tests ran" in project(command=pytest_there, status=5).stdout
    project.edit("judge.yaml", "floats.py: WA", "floats.py: AC")
    said = project("--judge", command=pytest_there, status=1).stdout
    assert "1 failed, 1 passed" in said
    assert "floats.py should get AC, but got WA" in said
