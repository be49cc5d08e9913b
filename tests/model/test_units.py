import contextlib

import pytest

from judge.model.units import parse_size, parse_time


def test_units():
    assert {parse_size(text) for text in ("256MiB", "256MB", "256M", 256, "0.25 GiB", "262144k")} == {256 << 20}
    assert {parse_time(text) for text in ("1.5s", "1500ms", 1.5, "1.5 S")} == {1.5}
    for text in ("0", "-1", "nan", "1e999", "1,5", True):
        with contextlib.suppress(ValueError):
            pytest.fail(f"{text} gave {parse_time(text)}")
