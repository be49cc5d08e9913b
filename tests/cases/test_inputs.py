"""One case, one input, one deciding run."""

import pytest
from driver import SUM, case

LENGTH = {"judge.yaml": "problems: {p: {reference: ref.py}}", "ref.py": "print(len(input()))"}
WHOLE = "print(ascii(open(0, newline='').read()))"


@pytest.mark.parametrize(
    ("saved", "received"),
    [
        (b"\xef\xbb\xbfab\r\ncd\r\n", "ab\ncd\n"),
        (b"ab \ncd\t\n", "ab \ncd\t\n"),
        (b"abc", "abc"),
        (b"ab\n\n\n", "ab\n\n\n"),
        (b"a\rb\n", "a\rb\n"),
        (b"\0\r\n", "\0\r\n"),
    ],
)
def test_an_input_is_its_bytes_as_saved(judge, saved, received):
    judge.write({"t/1.in": saved, "t/1.ans": ascii(received) + "\n", "whole.py": WHOLE})
    assert judge.verdict("t", "whole.py", "--checker", "exact") == "AC"


def test_trailing_blanks_reach_the_reference(judge):
    judge.write(LENGTH, {"cases/p/hand/1.in": "ab  \n", "strips.py": "print(len(input().strip()))"})
    result = judge.grade("p", "strips.py")
    assert (result["verdict"], result["cases"][0]["answer"]) == ("WA", "4\n")


def test_an_input_is_tidied_only_for_a_validator_that_needs_it_and_then_for_all(judge):
    validator = "import re\nassert re.fullmatch(r'[a-z]+\\n|keep  \\n', open(0).read())"
    judge.write(
        {"judge.yaml": "problems: {p: {reference: whole.py, validator: v.py}}", "v.py": validator, "whole.py": WHOLE}
    )
    judge.write({"cases/p/1.in": "ab \n\n", "cases/p/2.in": "cd", "cases/p/3.in": "keep  \n", "silent.py": ""})
    answers = [one["answer"] for one in judge.grade("p", "silent.py")["cases"]]
    assert answers == ["'ab\\n'\n", "'cd\\n'\n", "'keep  \\n'\n"]
    assert judge.verdict("p", "whole.py") == "AC"


def test_a_failure_is_not_retried_without_the_empty_last_line(judge):
    judge.write({"t/1.in": "a\nb\n\n", "t/1.ans": "3\n", "wrong.py": "print(len(open(0).read().split('\\n')))"})
    assert judge.verdict("t", "wrong.py") == "WA"


def test_a_coin_gets_one_toss_a_case(judge):
    judge.write(*(case(f"t/{number}", f"{number} \n", "YES") for number in range(600)))
    judge.write({"coin.py": "import os\nprint('YES' if os.urandom(1)[0] % 2 else 'NO')"})
    assert 38 < judge.grade("t", "coin.py")["score"] < 62


def test_exact_means_exact(judge):
    judge.write({"t/1.in": "", "t/1.ans": "a  \r\n\r\n"})
    judge.write({"bare.py": "print('a')", "same.py": "print('a  \\n')", "windows.py": "print('a  \\r\\n\\r')"})
    found = judge.verdicts("t", "bare.py", "same.py", "windows.py", "--checker", "exact")
    assert found == {"same.py": "AC", "bare.py": "WA", "windows.py": "WA"}


def test_add_keeps_trailing_blanks(judge):
    judge.write(LENGTH, {"new.in": "xyz   \n"})
    judge("add", "p", "new.in")
    assert [(judge / f"cases/p/hand/new.{side}").read_text() for side in ("in", "ans")] == ["xyz   \n", "6\n"]


def test_the_reference_gets_the_scratch_folder(judge):
    judge.write({"judge.yaml": "problems: {p: {reference: ref.py, scratch: 1MiB}}", "cases/p/hand/1.in": "2 3\n"})
    judge.write({"ref.py": "open('notes', 'w').write('x')\n" + SUM, "right.py": SUM})
    assert judge.verdict("p", "right.py") == "AC"
