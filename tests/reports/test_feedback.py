from driver import SUM


def test_feedback_replaces_only_its_own_unchanged_files(sums):
    sums.write({"class/ann.py": "print(42)"})
    sums("rank", "cases", "class", "--feedback", "out")
    sums.write({"class/ann.py": SUM})
    sums("rank", "cases", "class", "--feedback", "out")
    assert "score 100" in (sums / "out/ann.py.txt").read_text()
    sums.write({"out/ann.py.txt": "Well done, Ann"})
    assert "out/ann.py.txt: is not feedback as judge left it" in sums.refusal(
        "rank", "cases", "class", "--feedback", "out"
    )
    assert (sums / "out/ann.py.txt").read_text() == "Well done, Ann"


def test_feedback_into_the_class_leaves_a_students_essay(sums):
    sums.write({"class/ann/main.py": SUM, "class/ann.txt": "An essay\n"})
    assert "class/ann.txt" in sums.refusal("rank", "cases", "class", "--feedback", "class")
    assert (sums / "class/ann.txt").read_text() == "An essay\n"


def test_a_folder_of_feedback_is_no_student(sums):
    sums.write({"class/ann.py": SUM})
    for _ in range(2):
        assert sums.verdicts("cases", "class", "--feedback", "class/feedback") == {"ann.py": "AC"}
