import pytest
from driver import SUM, verdicts

from judge.cases.discovery import find_cases
from judge.files import content


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("test/sample-1.in", "test/sample-1.out"),
        ("01", "01.a"),
        ("input/input00.txt", "output/output00.txt"),
        ("input1.txt", "output1.txt"),
        ("in/1.in", "out/1.out"),
        ("CASE.IN", "CASE.OUT"),
        ('it\'s "一" 1.in', 'it\'s "一" 1.ans'),
    ],
)
def test_layouts_of_bare_folders(judge, given, answer):
    litter = {"f/.DS_Store": "x", "f/__MACOSX/._1.in": "x", "f/README.txt": "x"}
    judge.write({f"f/{given}": "1 2\n", f"f/{answer}": "3\n", "a.py": SUM, **litter})
    assert verdicts(judge.grade("f", "a.py", status=0)) == ["AC"]


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("input1.txt", "expected_output1.txt"),
        ("test1/input.txt", "test1/expected_output.txt"),
        ("test1/in", "test1/out"),
        ("inputs/1.txt", "expected/1.txt"),
        ("inputs/small.txt", "outputs/small.txt"),
        ("in/1.in", "out/1.ans"),
        ("001.dat", "001.ans"),
        ("1.txt", "1.out"),
        ("sum.in.1a", "sum.out.1a"),
        ("1_in.txt", "1_out.txt"),
        ("sampleInput1.txt", "sampleOutput1.txt"),
        ("out_of_range.in", "out_of_range.out"),
        ("1.in.txt", "1.out.txt"),
    ],
)
def test_common_names_are_paired(judge, given, answer):
    judge.write({given: "given", answer: "answer", "input_reader.py": "", "README.txt": ""})
    found = find_cases(judge.folder)
    assert [(content.read(one.invocation.stdin), content.read(one.answer)) for one in found.drafts] == [
        (b"given", b"answer")
    ]
    assert found.notes == []


@pytest.mark.parametrize(
    ("given", "answer", "leftover"),
    [
        ("test1/input.txt", "test1/expected_output.txt", "test1/output.txt"),
        ("input1.txt", "expected1.txt", "output1.txt"),
        ("1.in", "1.expected", "1.out"),
        ("1.in", "1.ans", "1.out"),
        ("in/1.txt", "expected/1.txt", "out/1.txt"),
        ("tests/1.in", "tests/expected/1.out", "tests/1.out"),
    ],
)
def test_an_expected_file_beats_a_leftover_output(judge, given, answer, leftover):
    judge.write({given: "", answer: "answer", leftover: "leftover"})
    assert [content.read(one.answer) for one in find_cases(judge.folder).drafts] == [b"answer"]


def test_two_answers_that_differ_are_an_error(sums):
    sums.write({"cases/1.ans": "42\n", "cases/1.expected": "42\r\n"})
    assert sums.verdict("cases", "right.py") == "AC"
    sums.write({"cases/1.expected": "41\n"})
    assert "cases/1.ans, cases/1.expected" in sums.refusal("grade", "cases", "right.py")


@pytest.mark.parametrize(
    "stray", [".dot/3.in", "tilde~/3.in", ".3.in", "3.ans", "case3.txt", "input.txt", "expected9.txt"]
)
def test_what_is_no_case_is_noted(sums, stray):
    sums.write({f"cases/{stray}": "1 2\n"})
    report = sums.json("grade", "cases", "right.py", status=0)
    assert len(report["results"][0]["cases"]) == 2
    assert stray.partition("/")[0] in report["notes"][0]
