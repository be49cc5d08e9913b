"""A class's submissions, the record of results, and the order."""

import io
import signal
import sqlite3
import zipfile

import pytest
from driver import SUM, eventually

from judge.grading.standings import ranked
from judge.model import CaseResult, Limits, Result, Verdict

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


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", compression) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return stream.getvalue()


def reused(results):
    return {name: [case["reused"] for case in result["cases"]] for name, result in results.items()}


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


def test_totals_over_problems(judge):
    judge.write({"judge.yaml": "problems: {add: , neg: }", "cases/add/1.in": "1 2", "cases/add/1.ans": "3"})
    judge.write({"cases/neg/1.in": "1", "cases/neg/1.ans": "-1"})
    judge.write({"class/ann/add.py": SUM, "class/ann/neg/a.py": "print(-int(input()))", "class/bob/add.py": SUM})
    totals = judge.json("rank", "add,neg", "class", "--feedback", "out", status=0)["totals"]
    assert [(total["rank"], total["solution"], total["score"]) for total in totals] == [
        (1, "ann", 200),
        (2, "bob", 100),
    ]
    assert "nothing was handed in" in (judge / "out/bob.txt").read_text()


def test_only_what_is_new_is_run(sums):
    sums.write({"class/ann.py": SUM + f"# {sums.folder}"})
    assert reused(sums.rank("cases", "class")) == {"ann.py": [False, False]}
    sums.write({"class/late.py": SUM + f"## {sums.folder}", "cases/2.out": "12\n"})
    results = sums.rank("cases", "class")
    assert reused(results) == {"ann.py": [True, False], "late.py": [False, False]}
    assert results["ann.py"]["verdict"] == "WA"
    assert "all" in sums("rank", "cases", "class").stdout
    assert reused(sums.rank("cases", "class", "--fresh"))["ann.py"] == [False, False]


@pytest.mark.parametrize(
    "change",
    [
        {"class/ann/helper.py": "add = sum #"},
        {"common.py": "OK = 0 #"},
        {"judge.yaml": "problems: {p: {time_limit: 3, checker: {run: check.py, protocol: testlib}}}"},
        {"judge.yaml": "problems: {p: {checker: lines}}"},
        {
            "judge.yaml": "languages: {python: {environment: {A: b}}}\nproblems: {p: {checker: {run: check.py, protocol: testlib}}}"
        },
    ],
)
def test_a_change_is_never_answered_from_the_record(judge, change):
    judge.write({"judge.yaml": "problems: {p: {checker: {run: check.py, protocol: testlib}}}"})
    judge.write(
        {"check.py": "import common\nexit(common.OK)", "common.py": "OK = 0", "cases/p/1.in": "", "cases/p/1.ans": ""}
    )
    judge.write({"class/ann/main.py": "import helper", "class/ann/helper.py": "add = sum"})
    judge.rank("p", "class", "--record", "r.db")
    assert reused(judge.rank("p", "class", "--record", "r.db")) == {"ann": [True]}
    judge.write(change)
    assert reused(judge.rank("p", "class", "--record", "r.db")) == {"ann": [False]}


def test_a_changed_toolchain_is_never_answered_from_the_record(sums):
    sums.write({"judge.yaml": "languages: {own: {suffixes: [.own], build: './tools/bin/cc', run: 'cat {executable}'}}"})
    sums.edit("judge.yaml", "'cat {executable}'}", "'/bin/cat {executable}', grants: [/bin/cat]}")
    sums.write({"a.own": ""})
    for printed, score in (("42", 50), ("43", 0)):
        sums.write({"tools/bin/cc": f"#!/bin/sh\necho {printed} > .program\n"})
        (sums / "tools/bin/cc").chmod(0o755)
        assert sums.rank("cases", "a.own")["a.own"]["score"] == score


def test_a_judge_error_is_not_recorded_ranked_or_scored(sums):
    sums.write({"check.py": "exit(3)"})
    words = ["cases", "right.py", "--checker", "check.py", "--protocol", "testlib", "--record", "r.db"]
    assert sums.rank(*words, status=3)["right.py"]["rank"] is None
    assert sqlite3.connect(sums / "r.db").execute("SELECT count(*) FROM results").fetchone() == (0,)
    assert ",JE,," in sums("rank", *words, "--format", "csv", status=3).stdout


def test_an_interrupted_run_goes_on_where_it_stopped(sums):
    sums.write({"a.py": "import time\nline = input()\ntime.sleep(line == '5 6')\nprint(eval(line.replace(' ', '+')))"})
    sums.rank("cases", "right.py", "--record", "r.db")
    with sums.start("rank", "cases", "a.py", "--record", "r.db", "-j1") as process:
        eventually(lambda: sqlite3.connect(sums / "r.db").execute("SELECT count(*) FROM results").fetchone() == (3,))
        process.send_signal(signal.SIGKILL)
    assert reused(sums.rank("cases", "a.py", "--record", "r.db")) == {"a.py": [True, False]}


def test_a_record_that_is_not_ours_is_left_alone(sums):
    sums.write({"notes.db": "my notes " * 100})
    assert "notes.db: is not a record" in sums.refusal("rank", "cases", "right.py", "--record", "notes.db")
    assert (sums / "notes.db").read_text() == "my notes " * 100
    sums.rank("cases", "right.py", "--record", "r.db")
    sqlite3.connect(sums / "r.db").execute("PRAGMA user_version = 99").connection.close()
    assert "has format 99" in sums.refusal("rank", "cases", "right.py", "--record", "r.db")


def test_repeats_give_a_spread(sums):
    sums.write({"slow.py": "import time\nwhile time.process_time() < 0.05: pass\n" + SUM})
    results = sums.rank("cases", "slow.py", "right.py", "wrong.py", "--repeat", "3")
    assert [(name, result["rank"]) for name, result in results.items()] == [
        ("right.py", 1),
        ("slow.py", 2),
        ("wrong.py", 3),
    ]
    assert results["slow.py"]["spread_s"] > 0


def test_ranks_are_shared_within_noise_and_across_unlike_machines():
    def result(name, score, cpu_s, machine=""):
        case = CaseResult("1", "", Verdict.AC, 1, cpu_s, machine=machine)
        return Result("p", name, Verdict.AC, score, (case,), Limits(), True)

    field = [result("a", 100, 1.0), result("b", 100, 1.08), result("c", 100, 1.16), result("d", 90, 0.1)]
    assert [one.rank for one in ranked(field)] == [1, 1, 3, 4]
    assert [one.rank for one in ranked([result("a", 100, 1, "x"), result("b", 100, 5, "y")])] == [1, 1]
