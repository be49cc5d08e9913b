"""The built-in checkers against plain definitions of them, at every chunk boundary."""

import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checkers import numbers
from judge.checkers.comparison import compare
from judge.files import content
from judge.formats.icpc.output_validators import default_validator
from judge.model.checking import Comparison

PIECES = [b"a", b"A", b"b1", b"1", b"\xff", b"\x1c", b" ", b"  ", b"\n", b"\r\n", b"\t", b"\x0b"]

texts = st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join)

chunk_sizes = st.sampled_from([1, 2, 3, 7, 1000])

NUMBERS = "0 1 -0 1.0 1.0000001 1.1 .5 0.5 +0.5 5e-1 1e999 nan inf -inf 1_0 0x1 1e 100 100.00001 x X 1,0 true 1.2 1.000001 0.999999 100.0001 100000000000000000.0 100000000000000001.0".split()


@st.composite
def near_pairs(draw):
    answer = draw(texts)
    cut = draw(st.integers(0, len(answer)))
    return answer[:cut] + draw(st.sampled_from([b"", *PIECES])) + answer[cut + draw(st.integers(0, 1)) :], answer


def judged(output, answer, rule, chunk=1000):
    with patch.object(content, "CHUNK", chunk):
        return compare(output, answer, rule)


@given(near_pairs(), chunk_sizes, st.booleans(), st.sampled_from([None, 0.0]))
def test_tokens(pair, chunk, ignore_case, tolerance):
    got, wanted = (side.lower().split() if ignore_case else side.split() for side in pair)
    judgement = judged(*pair, Comparison(absolute=tolerance, ignore_case=ignore_case), chunk)
    assert judgement.accepted == (got == wanted)
    assert judgement == judged(*pair, Comparison(absolute=tolerance, ignore_case=ignore_case))


@given(near_pairs(), chunk_sizes)
def test_spacing(pair, chunk):
    rule = Comparison(ignore_case=True, same_spacing=True)
    assert judged(*pair, rule, chunk).accepted == (pair[0].lower() == pair[1].lower())


@given(near_pairs(), chunk_sizes)
def test_lines_and_exact(pair, chunk):
    got, wanted = (re.sub(rb"[ \t\r]*(\n|\Z)", b"\n", side).rstrip(b"\n") for side in pair)
    assert judged(*pair, Comparison(unit="lines"), chunk).accepted == (got == wanted)
    assert judged(*pair, Comparison(unit="exact"), chunk).accepted == (pair[0] == pair[1])


@given(
    st.lists(st.tuples(st.sampled_from(NUMBERS), st.sampled_from(NUMBERS)), max_size=3),
    st.sampled_from([(1e-6, None), (None, 1e-6), (1e-6, 1e-6), (0.2, None)]),
    st.booleans(),
)
def test_bulk_comparison_agrees_with_the_rule_for_one_token(pairs, tolerances, icpc):
    rule = Comparison(absolute=tolerances[0], relative=tolerances[1], icpc_numbers=icpc)
    pairs = [(b"2.50", b"2.5")] * numbers.FEW + [(got.encode(), wanted.encode()) for got, wanted in pairs]
    output, answer = (b" ".join(side) for side in zip(*pairs, strict=True))
    assert compare(output, answer, rule).accepted == all(numbers.matches(*pair, rule) for pair in pairs)


@pytest.mark.parametrize(
    ("got", "wanted", "ours", "icpc"),
    [
        ("1.0000001", "1.0", True, True),
        ("1.00001", "1.0", False, False),
        ("1000000001", "1000000000", False, True),
        ("1000000001", "1000000000.0", True, True),
        ("2.000", "2", True, True),
        ("2.0000000000000004", "2", True, True),
        ("2", "2.0000001", True, True),
        ("0.100001", "0.1", True, False),
        ("0.10000100000000000000001", "0.1", False, False),
        ("9007199254740993", "9007199254740992", False, True),
        ("nan", "1.0", False, False),
        ("1.0", "nan", False, False),
        ("NaN", "nan", True, True),
        ("1e308", "inf", False, False),
        ("-inf", "inf", False, False),
        ("1e999", "1e999", True, True),
        ("2e999", "1e999", False, False),
        ("1_0.0", "10.0", False, False),
        ("0x0", "0.0", False, False),
        ("YES", "yes", False, True),
    ],
)
def test_tolerance(got, wanted, ours, icpc):
    assert compare(got.encode(), wanted.encode(), Comparison(absolute=1e-6, relative=1e-6)).accepted == ours
    rule = default_validator(("float_tolerance", "1e-6"), legacy=True)
    assert compare(got.encode(), wanted.encode(), rule).accepted == icpc


@pytest.mark.parametrize(
    ("unit", "output", "message"),
    [
        ("tokens", "1 2\n3 5\n", "line 2, token 2: expected '4', got '5'"),
        ("tokens", "1 2\n3\n", "line 2, token 2: expected '4', got the end of the output"),
        ("tokens", "1 2 3 4 x", "line 1, token 5: expected the end of the output, got 'x'"),
        ("tokens", "", "line 1, token 1: expected '1', got no output"),
        ("lines", "1 2\n3  4\n", "line 2: expected '3 4', got '3  4'"),
        ("lines", "1 2\n", "line 2: expected '3 4', got the end of the output"),
        ("exact", "1 2\n3 4", r"line 2: expected '3 4\n', got '3 4'"),
    ],
)
def test_the_difference_is_located(unit, output, message):
    assert compare(output.encode(), b"1 2\n3 4\n", Comparison(unit=unit)).message == message


def test_a_long_token_is_shown_where_it_differs():
    message = compare(b"1" * 500 + b"7" + b"1" * 500, b"1" * 1001, Comparison()).message
    assert re.search(r"got \.\.\.'1+71+'\.\.\.$", message)


@pytest.mark.parametrize("padding", [0, numbers.FEW], ids=["alone", "in bulk"])
@pytest.mark.parametrize(
    ("got", "wanted", "rule", "accepted"),
    [
        ("1.1", "1.0", Comparison(absolute=0.1), True),
        ("0.68", "0.67", Comparison(absolute=0.01), True),
        ("0.13", "0.12", Comparison(absolute=0.01), True),
        ("0.680001", "0.67", Comparison(absolute=0.01), False),
        ("110.0", "100", Comparison(relative=0.1), True),
        ("110", "100", Comparison(relative=0.1), False),
        ("100000000000000005.0", "100000000000000000.0", Comparison(absolute=1.0), False),
    ],
)
def test_a_value_exactly_at_the_tolerance_passes_and_one_past_it_fails(got, wanted, rule, accepted, padding):
    output, answer = (b"2.5 " * padding + token.encode() for token in (got, wanted))
    assert compare(output, answer, rule).accepted == accepted


@pytest.mark.parametrize(
    ("output", "answer", "said"),
    [
        ("Y\u0415S", "YES", "U+0415 CYRILLIC CAPITAL LETTER IE"),
        ("cafe\u0301", "caf\u00e9", "combining character"),
        ("1\u00a02", "1 2", "U+00A0 NO-BREAK SPACE"),
    ],
)
@pytest.mark.parametrize("unit", ["tokens", "lines"])
def test_characters_that_look_alike_are_spelled_out(output, answer, said, unit):
    assert said in compare(output.encode(), answer.encode(), Comparison(unit=unit)).message
