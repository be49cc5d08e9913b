"""judge.yaml, and the commands that make and show cases."""

import pytest
from driver import SUM, case
from hypothesis import given
from hypothesis import strategies as st

from judge.errors import InputError
from judge.formats.project.loader import Project
from judge.model.groups import GroupRule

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


def test_configuration_as_notepad_saves_it(project):
    text = (project / "judge.yaml").read_text().replace("memory_limit: 256MiB", "checker: {tolerance: 1e-6}")
    project.write({"judge.yaml": "\ufeff" + text.replace("\n", " \r\n").rstrip()})
    assert project.grade("sum", "floats.py")["score"] == 40


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("problems: {p: {time_limit: !!bool abc}}", "problems.p.time_limit: expected a time"),
        ("problems: {p: {time_limit: !!timestamp abc}}", "problems.p.time_limit: expected a time"),
        ("problems: {p: {time_limit: !!python/none x}}", "judge.yaml:1:"),
        ('problems: {p: {cases: "a\\0b"}}', "judge.yaml:1: a NUL character"),
        (
            "problems: {p: }\nlanguages: {python: {environment: {A: '{memory_mib*1.2.3}'}}}",
            "in {memory_mib*1.2.3}, expected a factor",
        ),
        (
            "problems: {p: {cases: cases/smu, reference: right.py, generate: {g: right.py}}}",
            "there is no folder cases/smu",
        ),
        ("problems: {p: {solutions: soluitons}}", "there is no folder soluitons"),
    ],
)
def test_a_bad_value_is_named(sums, config, said):
    sums.write({"judge.yaml": config})
    assert said in sums.refusal("grade", "p", "right.py")


def test_values_are_read_as_they_are_written(judge):
    config = "problems: {p: {reference: [a.py, 1.10, 010, no, 1:30], groups: {hand: {points: 010, hidden: yes}}}}"
    judge.write({"judge.yaml": config, "a.py": ""})
    problem = Project(judge / "judge.yaml").problem("p")
    assert problem.tools.reference.args == ("1.10", "010", "no", "1:30")
    assert problem.scoring.rules == (GroupRule(name="hand", points=10, hidden=True),)


def test_the_tolerance_option_keeps_ignore_case(judge):
    judge.write(case("cases/p/hand/1", 1, "YES 0.5"), {"a.py": "print('yes 0.501')"})
    judge.write({"judge.yaml": "problems: {p: {checker: {ignore_case: true}}}"})
    assert judge.verdict("p", "a.py", "--tolerance", "0.01") == "AC"
