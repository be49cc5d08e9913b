"""A class's submissions, the record of results, and the order."""

import contextlib
import json
import signal
import sqlite3

import pytest
from driver import SUM, eventually, process_named, verdicts


def reused(results):
    return {name: [case["reused"] for case in result["cases"]] for name, result in results.items()}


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


def test_a_damaged_row_is_run_again(sums):
    sums.rank("cases", "wrong.py", "--record", "r.db")
    with contextlib.closing(sqlite3.connect(sums / "r.db", isolation_level=None)) as record:
        record.execute("UPDATE results SET result = substr(result, 1, 40) WHERE instr(result, '\"AC\"')")
        record.execute("UPDATE results SET result = replace(result, '\"WA\"', '\"AC\"')")
    results = sums.rank("cases", "wrong.py", "--record", "r.db")
    assert (verdicts(results["wrong.py"]), reused(results)) == (["AC", "WA"], {"wrong.py": [False, False]})


def test_a_damaged_record_in_the_cache_is_made_anew(sums):
    cache = sums.use_own_cache()
    sums.write({cache / "results.sqlite": "no database " * 100})
    sums.rank("cases", "right.py")
    assert reused(sums.rank("cases", "right.py")) == {"right.py": [True, True]}


def test_the_record_uses_no_write_ahead_log(sums):
    sums.rank("cases", "right.py", "--record", "r.db")
    assert sqlite3.connect(sums / "r.db").execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.parametrize("padding", [0, 100_000], ids=["small", "large"])
def test_an_answer_that_is_edited_meanwhile_leaves_no_wrong_result(judge, padding):
    answers = {f"t/{number}.ans": f"{number}" + "\n" * padding for number in range(4)}
    judge.write(answers, {f"t/{number}.in": f"{number} 0" for number in range(4)})
    judge.write(
        {
            "slow.py": f"import ctypes, time\nctypes.CDLL(None).prctl(15, b'slowsum', 0, 0, 0)\ntime.sleep(0.2)\n{SUM}# {padding}"
        }
    )
    with judge.start("rank", "t", "slow.py", "-j1", "--format=json") as first:
        process_named(first, "slowsum")
        judge.write({"t/3.ans": "99\n"})
        assert "WA" not in verdicts(json.loads(first.communicate()[0])["results"][0])
    judge.write(answers)
    assert judge.verdicts("t", "slow.py") == {"slow.py": "AC"}


def test_a_changed_granted_file_is_never_answered_from_the_record(sums):
    driver = sums / "tools/driver.py"
    config = f"languages: {{python: {{run: '{{tool}} -S {driver} {{entry}}', grants: [tools]}}}}"
    sums.write({"judge.yaml": config, driver: "print('a mistake')"})
    assert sums.verdicts("cases", "right.py") == {"right.py": "WA"}
    sums.write({driver: "import sys\nexec(open(sys.argv[1]).read())"})
    assert sums.verdicts("cases", "right.py") == {"right.py": "AC"}
