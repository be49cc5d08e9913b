from driver import SUM, case, need_tool_for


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


def test_a_private_library_inside_a_library_stays_private(judge):
    need_tool_for("a.c")
    judge.write(
        case("cases/p/hand/1", 1, 42), {"judge.yaml": "problems: {p: {library: lib, private_library: lib/private}}"}
    )
    judge.write(
        {
            "lib/shared.py": "VALUE = 42",
            "lib/private/__init__.py": "VALUE = 42",
            "lib/private/ref.h": "#define VALUE 42\n",
        }
    )
    judge.write(
        {
            "class/fair.py": "import shared\nprint(shared.VALUE)",
            "class/cheat.py": "import private\nprint(private.VALUE)",
        }
    )
    judge.write(
        {"class/cheat.c": '#include <stdio.h>\n#include "private/ref.h"\nint main(void) { printf("%d", VALUE); }'}
    )
    assert judge.verdicts("p", "class") == {"fair.py": "AC", "cheat.py": "RE", "cheat.c": "CE"}


def test_a_library_that_is_the_whole_project_gives_neither_the_reference_nor_the_cases(judge):
    need_tool_for("a.c")
    judge.write(
        case("cases/p/1", "40 2", 42), {"judge.yaml": "problems: {p: {library: ., reference: ref.py}}", "ref.py": SUM}
    )
    judge.write(
        {
            "class/a.py": "import ref",
            "class/b.c": '#include <stdio.h>\nint main(void) { printf("%d",\n#include "cases/p/1.ans"\n); }',
        }
    )
    assert judge.verdicts("p", "class") == {"a.py": "RE", "b.c": "CE"}
