"""`first` is a project as release 0.1.0 (2e22d86) left it, after `init`, `add`, `stress --save` and `rank`."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest


@pytest.fixture
def first(judge):
    shutil.copytree(Path(__file__).with_name("first"), judge.folder, dirs_exist_ok=True)
    return judge


def case_files(judge):
    return {path: path.read_bytes() for path in (judge / "cases").rglob("[!.]*") if path.is_file()}


def rows_of(record):
    with contextlib.closing(sqlite3.connect(record)) as database:
        return set(database.execute("SELECT * FROM results"))


def grades(result):
    cases = [(case["name"], case["group"], case["verdict"], case["hidden"]) for case in result["cases"]]
    return result["solution"], result["verdict"], result["score"], result["rank"], result["limits"], cases


def test_its_project_gives_the_same_report(first):
    old, new = json.loads((first / "report.json").read_text()), first.json("rank", "sum")
    assert old["schema"] == new["schema"]
    for then, now in zip(old["results"], new["results"], strict=True):
        assert grades(then) == grades(now)
        assert then["groups"] == now["groups"]
        assert then.keys() <= now.keys()
        assert all(one.keys() <= other.keys() for one, other in zip(then["cases"], now["cases"], strict=True))


def test_its_manifest_still_vouches_for_the_generated_cases(first):
    before = case_files(first)
    assert "0 generated" in first("generate").stdout
    assert case_files(first) == before


def test_its_manifest_still_tells_an_edited_case(first):
    first.write({"cases/sum/generated/small/001.in": "1 2\n"})
    first("generate")
    [kept] = (first / "cases/sum/generated/small").glob("001.in.edited-*")
    assert kept.read_text() == "1 2\n"


def test_its_record_keeps_every_row_and_takes_new_ones(first):
    before = rows_of(first / "results.sqlite")
    for is_reused in (False, True):  # a result belongs to the judge that measured it
        result = first.rank("sum", "--record", "results.sqlite")["exact.py"]
        assert {case["reused"] for case in result["cases"]} == {is_reused}
    assert before
    assert before < rows_of(first / "results.sqlite")
