import pytest
from driver import SUM, SUM_C, case, need_tool_for, said_of

from judge.languages import BUILT_IN
from judge.programs.assembly import from_files


def test_a_folder_is_one_program(sums):
    sums.write({"one/main.py": "import adder", "one/adder.py": SUM, "two/a.py": SUM, "two/b.py": SUM})
    assert sums.grade("cases", "one")["verdict"] == "AC"
    assert "cannot tell which file is the entry" in sums.grade("cases", "two", status=1)["message"]
    assert "give their folder" in sums("grade", "cases", "one/main.py", status=1).stdout


def test_c_of_several_files_and_a_ready_built_executable(sums, cache):
    need_tool_for("a.c")
    main = '#include <stdio.h>\n#include "add.h"\nint main(){int a,b;scanf("%d%d",&a,&b);printf("%d",add(a,b));}'
    sums.write({"p/main.c": main, "p/add.h": "int add(int,int);", "p/-add.c": "int add(int a,int b){return a+b;}"})
    sums.write({"p/old.c": "int main() {}"})
    sums("grade", "cases", "p")
    [built] = [path.with_name(".program") for path in cache.glob("builds/*/add.h")]
    sums.write({"a.out": built.read_bytes()})
    assert sums.grade("cases", "a.out", status=0)["language"] == "executable"
    sums.write({"a.out": built.read_bytes()[:18] + b"\x02\x00"})
    assert "another kind of machine" in sums.grade("cases", "a.out", status=1)["message"]


MAIN_PY, HELPER_PY = "import helper\nhelper.go()\n", "def go():\n    print(5)\n"
MAIN_C = '#include <stdio.h>\n#include "add.h"\nint main(void) { printf("%d\\n", add(2, 3)); }\n'
ADD_C, ADD_H = "int add(int a, int b) { return a + b; }\n", "int add(int, int);\n"


def java(name, body="System.out.println(5);"):
    return f"public class {name} {{ public static void main(String[] args) throws Exception {{ {body} }} }}\n"


FOLDERS = {
    "Python entry not named main": {"lab.py": MAIN_PY, "helper.py": HELPER_PY},
    "an unused module": {"lab.py": "print(5)", "spare.py": HELPER_PY},
    "an editor's leftover": {"lab.py": "print(5)", "tempCodeRunnerFile.py": "print"},
    "Python tests": {
        "add.py": "print(5)",
        "README.md": "",
        "tests/test_add.py": "",
        "test_more.py": "import add\nprint(1)",
    },
    "a picture that it reads": {"lab.py": "print(len(open('map.png').read()))", "map.png": "12345"},
    "C entry not named main": {"lab.c": MAIN_C, "add.c": ADD_C, "add.h": ADD_H},
    "C module named solution": {"lab.c": MAIN_C, "solution.c": ADD_C + "// int main() {}", "add.h": ADD_H},
    "src and include": {
        "src/main.c": MAIN_C,
        "src/add.c": ADD_C,
        "include/add.h": ADD_H,
        "tests/t.c": "#include <check.h>",
    },
    "a second main under #ifdef": {
        "lab.cpp": MAIN_C,
        "add.h": ADD_H,
        "add.cpp": ADD_C + "#ifdef TEST\nint main() {}\n#endif\n",
    },
    "Java entry not named main": {
        "Driver.java": java("Driver", "System.out.println(Calc.add(2, 3));"),
        "Calc.java": "public class Calc { static int add(int a, int b) { return a + b; } }",
    },
    "Eclipse": {"src/lab/Adder.java": "package lab;\n" + java("Adder"), "src/module-info.java": "module lab {}"},
    "Maven": {
        "pom.xml": "<project/>",
        "src/main/java/lab/Main.java": "package lab;\n" + java("Main"),
        "src/test/java/lab/MainTest.java": "package lab;\nimport org.junit.Test;\nclass MainTest { @Test void adds() {} }",
    },
    "JavaScript entry not named main": {
        "index.js": "console.log(require('./util')(2, 3));",
        "util.js": "module.exports = (a, b) => a + b;",
    },
}


@pytest.mark.parametrize("kind", FOLDERS)
def test_folders_as_students_hand_them_in(judge, kind):
    for name in FOLDERS[kind]:
        need_tool_for(name)
    judge.write(case("t/1", "2 3", 5), {f"work/{name}": source for name, source in FOLDERS[kind].items()})
    result = judge.grade("t", "work")
    assert result["verdict"] == "AC", said_of(result)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": SUM.encode("utf-16")},
        {"a.c": SUM_C.encode("utf-16")},
        {"main.py": MAIN_PY.encode(), "helper.py": HELPER_PY.encode("utf-16")},
    ],
)
def test_utf_16_source_is_named(files):
    assert f"{list(files)[-1]} is saved as UTF-16" in from_files(files, BUILT_IN, name="a").defect
