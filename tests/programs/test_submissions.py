import zipfile

import pytest
from driver import SUM, case, zipped

CLASS = {
    "ann.py": SUM,
    "张 三/main.py": "import adder",
    "张 三/adder.py": SUM,
    "张 三/report.pdf": "%PDF",
    "bob/homework 1/src.py": SUM.replace("\n", "\r\n"),
    "cat/report.pdf": "%PDF",
    "dan.rb": "puts 1",
    "eve.py": "print(",
    "notes.pdf": "%PDF",
    ".DS_Store": "x",
    "__MACOSX/._ann.py": "x",
}

VERDICTS = {"ann.py": "AC", "张 三": "AC", "bob": "AC", "cat": "CE", "dan.rb": "CE", "eve.py": "CE", "fay": "AC"}


@pytest.mark.parametrize("packed", [False, True])
def test_submissions_as_they_arrive(sums, packed):
    files = {f"class/{name}": body for name, body in CLASS.items()} | {
        "class/fay/hw.zip": zipped({"hw/a.py": SUM + "#"})
    }
    sums.write({"class.zip": zipped(files)} if packed else files)
    report = sums.json("rank", "cases", "class.zip" if packed else "class", status=0)
    results = {result["solution"]: result for result in report["results"]}
    assert {name: result["verdict"] for name, result in results.items()} == VERDICTS
    assert results["ann.py"]["identical_to"] == ["bob"]
    assert ["notes.pdf" in note for note in report["notes"]] == [True]


def test_hostile_archives(sums):
    link = zipfile.ZipInfo("link/main.py")
    link.external_attr = 0o120777 << 16
    files = {"../escape.py": SUM, "/root.py": SUM, link: "../right.py", "bomb/a.py": b" " * (65 << 20), "ann.py": SUM}
    sums.write({"in/class.zip": zipped(files | {"bad.zip": "no zip"}), "broken.zip": "no zip"})
    report = sums.json("rank", "cases", "in/class.zip", status=0)
    assert {r["solution"]: r["verdict"] for r in report["results"]} == {"ann.py": "AC", "bomb": "CE", "bad.zip": "CE"}
    assert len(report["notes"]) == 3
    assert not list(sums.folder.rglob("escape.py"))
    assert "broken.zip: is not a readable zip" in sums.refusal("rank", "cases", "broken.zip")


def test_names_in_an_old_encoding(sums):
    sums.write({"class.zip": zipped({"NAME.py": SUM}).replace(b"NAME", "张三".encode("gbk"))})
    assert list(sums.rank("cases", "class.zip", "--zip-encoding", "gbk")) == ["张三.py"]
    assert "AC" in sums("rank", "cases", "class.zip").stdout


@pytest.mark.parametrize("name", ["bob.py.txt", "bob.pdf", "bob_102_9002_add.docx"])
def test_a_student_who_hands_in_only_a_document_has_a_row(sums, name):
    sums.write({"class.zip": zipped({"ann.py": SUM, "ann.txt": "An essay", "README.txt": "", name: SUM})})
    assert sums.verdicts("cases", "class.zip") == {"ann.py": "AC", name: "CE"}


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_that_is_named_like_litter_is_noted(sums, packed):
    files = {f"class/{name}/main.py": SUM for name in ("ann", ".dot", "tilde~", ".git")}
    sums.write({"class.zip": zipped(files)} if packed else files)
    notes = sums.json("rank", "cases", "class.zip" if packed else "class", status=0)["notes"]
    assert [note.split()[0].rpartition("/")[2] for note in notes] == [".dot", "tilde~"]


def test_a_link_that_points_at_itself_stops_nothing(sums):
    sums.write({"class/ann.py": SUM})
    (sums / "class/loop").symlink_to("loop")
    assert sums.verdicts("cases", "class") == {"ann.py": "AC", "loop": "CE"}


@pytest.mark.parametrize("source", ["class", "class.zip"])
def test_a_folder_per_problem(judge, source):
    files = {f"class/{problem}/{student}.py": SUM for problem in "ab" for student in ("ann", "bob")}
    judge.write(files, {"class.zip": zipped(files), "judge.yaml": "problems: {a: {}, b: {}}"})
    judge.write(case("cases/a/1", "2 3", 5), case("cases/b/1", "2 3", 5))
    totals = judge.json("rank", "a,b", source, status=0)["totals"]
    assert [(total["solution"], total["score"]) for total in totals] == [("ann", 200), ("bob", 200)]
    assert judge.verdicts("a", source) == {"ann.py": "AC", "bob.py": "AC"}
