import ast
import collections
import contextlib

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checkers.literals import read_literal
from judge.checkers.values import compare_values
from judge.harness.calls import NotPlain, literal
from judge.model.checking import Comparison

atoms = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(allow_nan=False, allow_infinity=False), st.text(), st.binary()
)
rare = st.one_of(st.decimals(allow_nan=False), st.fractions(), st.dates(), st.datetimes(), st.timedeltas(), st.times())


def nested(leaves):
    def containers(inner):
        return st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(atoms, inner) | st.sets(atoms)

    return st.recursive(leaves, containers, max_leaves=8)


@given(nested(atoms | rare | st.complex_numbers(allow_nan=False, allow_infinity=False) | st.frozensets(atoms)))
def test_what_a_call_writes_reads_back_equal(value):
    assert read_literal(literal(value)) == value


@given(nested(atoms))
def test_it_reads_what_python_reads(value):
    assert read_literal(repr(value)) == ast.literal_eval(repr(value))


@given(st.lists(st.sampled_from([*"()[]{},:-+.'\"\\ 01ejx_#\n", "set", "Fraction", "date", "inf", "b'"])).map("".join))
def test_anything_else_is_a_value_error(text):
    with contextlib.suppress(ValueError):
        value = read_literal(text)
        with contextlib.suppress(ValueError, SyntaxError):
            assert value == ast.literal_eval(text)


@pytest.mark.parametrize(
    ("got", "wanted", "exactly", "roughly"),
    [
        ("{'b': 2, 'a': 1}", '{"a": 1, "b": 2,}', True, True),
        ("2.0", "2", True, True),
        ("(1, 2)", "1, 2", True, True),
        ("[1, 2]", "(1, 2)", False, False),
        ("'1'", "1", False, False),
        ("[nan]", "[float('nan')]", True, True),
        ("{'a': [(0.30000000000000004,)]}", "{'a': [(0.3,)]}", False, True),
        ("{0.30000000000000004, 1}", "{1, 0.3}", False, True),
        ("Fraction(1, 3)", "0.3333333", False, True),
        ("1000000001", "1000000000", False, False),
        ("9" * 5000, " " + "9" * 5000 + ",", False, False),
        ("[" * 9999, "[]", False, False),
        ("__import__('os')", "None", False, False),
    ],
)
def test_comparing(got, wanted, exactly, roughly):
    for rule, expected in ((Comparison(), exactly), (Comparison(absolute=1e-6, relative=1e-6), roughly)):
        assert compare_values(b"f()", got.encode(), wanted.encode(), rule).accepted == expected


def test_subclasses_are_written_as_their_bases():
    point = collections.namedtuple("Point", "x y")(numpy.int64(1), numpy.float64(0.5))
    assert literal([point, collections.Counter("aa"), numpy.eye(1)]) == "[(1, 0.5), {'a': 2}, [[1.0]]]"
    with pytest.raises(NotPlain, match="holds a range object"):
        literal([range(3)])
