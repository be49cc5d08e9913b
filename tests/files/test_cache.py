import shutil

import pytest
from driver import SUM, SUM_C, case, need_tool_for, zipped


def test_a_lost_cache_is_only_slower(sums):
    sums.environment["JUDGE_CACHE"] = str(sums / "cache")
    sums("grade", "cases", "right.py")
    shutil.rmtree(sums / "cache")
    sums.write({"cache": "now a file"})
    sums("grade", "cases", "right.py")


def damage(cache, holding, keep=0):
    """Cut short every cached file that holds these bytes."""
    found = [path for path in cache.rglob("*") if path.is_file() and holding in path.read_bytes()]
    assert found
    for path in found:
        path.write_bytes(path.read_bytes()[:keep])


def test_a_damaged_answer_is_made_again(judge):
    cache = judge.use_own_cache()
    judge.write({"judge.yaml": "problems: {p: {reference: ref.py}}", "cases/p/hand/1.in": "123456000 789\n"})
    judge.write({"ref.py": SUM, "silent.py": "pass"})
    judge("grade", "p", "ref.py")
    damage(cache, b"123456789\n")
    assert judge.verdicts("p", "ref.py", "silent.py") == {"ref.py": "AC", "silent.py": "WA"}


@pytest.mark.parametrize(
    ("name", "source", "mark", "keep"), [("a.c", SUM_C, b"\x7fELF", 3000), ("a.py", "mine = 1\n" + SUM, b"mine", 0)]
)
def test_a_damaged_build_is_made_again(sums, name, source, mark, keep):
    need_tool_for(name)
    cache = sums.use_own_cache()
    sums.write({name: source})
    sums("grade", "cases", name)
    damage(cache, mark, keep)
    assert sums.verdict("cases", name) == "AC"


def test_a_damaged_unpacked_zip_is_unpacked_again(sums):
    cache = sums.use_own_cache()
    sums.write({"cases.zip": zipped(case("1", "123456000 789", 123456789))})
    sums("grade", "cases.zip", "right.py")
    damage(cache, b"123456789\n")
    assert sums.verdict("cases.zip", "right.py") == "AC"
