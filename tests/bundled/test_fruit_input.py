"""The validator, and the reader of files as people save them."""

import pytest
from fruit_family import as_input, board, boards
from hypothesis import given
from hypothesis import strategies as st
from in_process import run

PLAIN = "2\n3 4\n39 49\n"


def validate(text, most=36):
    return run("cases/fruit/validate.py", text, most)


def read(text):
    return run("cases/fruit/read.py", text)


@pytest.mark.parametrize("text", [PLAIN, PLAIN.strip(), PLAIN.replace("\n", " \r\n"), PLAIN + "\n"])
def test_valid_input_is_accepted(text):
    assert validate(text).status == 0


def test_the_bound_on_fruits_is_the_problems_own():
    full = as_input(board.cells())
    assert validate(full, 2000).status == 0
    assert validate(full).err == "line 1: the number of fruits must be from 1 to 36, not 2000"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "line 1: expected the number of fruits"),
        ("0\n", "line 1: the number of fruits must be from 1 to 36"),
        ("9" * 5000, "line 1: expected the number of fruits"),
        ("2\n1 1\n", "line 1: the count is 2"),
        ("1\n1 1 1\n", "line 2: expected two integers"),
        (b"1\n\xff 1\n", "line 2: expected two integers"),
        ("1\n40 0\n", "line 2: fruit (40, 0) is off the board: x must be from 0 to 39"),
        ("1\n0 -1\n", "line 2: fruit (0, -1) is off the board: y must be from 0 to 49"),
        ("2\n1 1\n1 1\n", "line 3: fruit (1, 1) is repeated: it is also on line 2"),
    ],
)
def test_invalid_input_gets_its_line_and_cause(text, fault):
    result = validate(text)
    assert result.status == 1
    assert result.err.startswith(fault)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        "2\r\n3,4\r\n39,49\r\n",
        "2\r3,4\r39,49",
        "\ufeff2;\n3;4\n39;49\n;\n",
        "3\t4\n39\t49\n",
        "２\n３，４\n３９，４９\n",
        "水果坐标\n\n2,,\n,3,4\n\n,39,,49\n",
        "水果坐标\n3,4\n39,49\n".encode("gbk"),
        "Board 7\n3 4\n39 49\n",
        '"X","Y"\n"3","4"\n"39","49"\n',
        "x,y\n2\n3,4\n39,49\n",
        "y x\n4 3\n49 39\n",
        "序号\tx\ty\n1\t3\t4\n2\t39\t49\n",
        ",x,y\n0,3,4\n1,39,49\n",
        "x,y,note\n3,4,ripe\n39,49,\n",
        "(3, 4)\n(39, 49)\n",
        "3.0,4.0\n3.9e+01,4.9e+01\n",
    ],
)
def test_saved_files_are_read(saved):
    assert read(saved).out == PLAIN


@pytest.mark.parametrize(
    ("saved", "fault"),
    [
        ("Title\n\n3\n1,1\n2,2\n", "line 3: the count is 3, but the number of fruits that follow is 2"),
        ("x,y\n\n1,1\n\n1,1\n", "line 5: fruit (1, 1) is repeated: it is also on line 3"),
        ("Title\nx;y\n1;50\n", "line 3: fruit (1, 50) is off the board: y must be from 0 to 49"),
        ("3,o\n1,1\n", "line 1: expected a whole number, found 'o'"),
        ("nan,3\n1,1\n", "line 1: expected a whole number, found 'nan'"),
        ("1.5,2\n", "line 1: expected a whole number, found '1.5'"),
        ("1,1\n2,\n", "line 2: expected the cells x, y; found '2'"),
        ("x;y\n3,0;4,0\n", "line 2: expected the cells x, y; found '3, 0, 4, 0'"),
        ("x,y\n", "line 1: found no fruit"),
    ],
)
def test_faults_name_the_users_own_line(saved, fault):
    result = read(saved)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(fault)


@given(boards(most=20), st.sampled_from([",", ";", "\t", "，", " "]), st.booleans(), st.booleans())
def test_any_board_survives_saving(fruits, comma, counted, headed):
    rows = [str(len(fruits))] * counted + [f"{x}{comma}{y}" for x, y in [("x", "y")] * headed + fruits]
    assert read("\r\n".join(rows)).out == as_input(fruits)


@given(st.text('0129xye.-,; "\n\r\0'))
def test_the_reader_gives_a_valid_input_or_a_line(text):
    result = read(text)
    assert result.err.startswith("line ") if result.status else validate(result.out).status == 0
