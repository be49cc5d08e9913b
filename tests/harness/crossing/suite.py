"""Plain tests of `model.py`, as a teacher might write them. All pass under pytest by itself."""

import builtins
import collections
import copy
import dataclasses
import datetime
import decimal
import fractions
import importlib
import inspect
import io
import itertools
import json
import random
import runpy
import types
import unittest
from unittest import mock

import pytest
import solution
from solution import *


@pytest.fixture(scope="module")
def shared():
    return Bag()


@pytest.mark.parametrize("count", [1, 2])
def test_a_module_scoped_fixture(shared, count):
    shared.items.append("x")
    assert len(shared) == count


def test_plain_values():
    day = datetime.date(2020, 2, 29)
    assert values() == [2**200, decimal.Decimal("0.1"), fractions.Fraction(1, 3), day, b"\xff", {"a": 2, "b": 1}, 1j]
    assert type(values()[5]) is collections.Counter


def test_subclasses_of_plain_values():
    point = Point(1, 2)
    assert point == (1, 2) and (point.x, point.count) == (1, 2) and isinstance(point, Point)
    assert Level.LOW == 1 and Level(1) is Level.LOW and Level.LOW.name == "LOW"
    pile = Pile([1])
    pile.append(2)
    assert pile.top() == 2 and pile == [1, 2]


def test_identity():
    items = [1]
    items.append(items)
    assert same(items) is items
    assert Colour["RED"] is Colour.RED and list(Colour) == [Colour.RED, Colour.BLUE]


def test_changes_are_copied_back():
    inner = [2, 1]
    sort_in_place([inner])
    assert inner == [1, 2]


def test_a_container_stays_shared():
    items = []
    bag = Bag(items)
    items.append(1)
    bag.items.append(2)
    assert len(bag) == 2 and items == [1, 2]


def test_classes():
    sack = Sack.of(1, 2)
    assert type(sack) is Sack and isinstance(sack, Bag) and issubclass(Sack, Bag) and not isinstance(Bag(), Sack)
    assert (sack.first, list(sack), 2 in sack, str(sack)) == (1, [1, 2], True, "a bag of 2")
    assert Bag.made > 0 and Bag.__doc__ == "Holds things." and vars(sack) == {"items": [1, 2]}
    with pytest.raises(AttributeError):
        sack.first = 3
    with sack:
        raise KeyError


def test_operators():
    assert Vector(1, 2) + Vector(2, 2) == Vector(3, 4) != Vector(0, 0)
    assert abs(Vector(3, 4) * 2) == pytest.approx(10)
    assert sorted({Vector(2, 0), Vector(1, 0), Vector(1, 0)}) == [Vector(1, 0), Vector(2, 0)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        Vector(1, 2).x = 3


def test_copies():
    bag = Bag([[1]])
    deep = copy.deepcopy(bag)
    deep.items[0].append(2)
    assert bag.items == [[1]] and copy.copy(bag) is not bag


def test_functions():
    assert apply(lambda a, b: a + same(b), 1, 2) == 3 and apply(sum, (n for n in range(4))) == 6
    assert same.__doc__ == "Gives it back." and list(inspect.signature(same).parameters) == ["value"]
    assert inspect.getsource(helper) == "def helper():\n    return 1\n"
    assert isinstance(squares(), types.GeneratorType) and list(itertools.islice(squares(), 3)) == [1, 4, 9]


class Node:
    def __init__(self, successor=None):
        self.successor = successor


def test_objects_of_the_tests_own():
    first = Node()
    extend(first)
    assert type(first.successor) is Node


def test_exceptions():
    with pytest.raises(Overdrawn, match="short by 5") as caught:
        withdraw(5)
    assert caught.value.amount == 5 and isinstance(caught.value, ValueError)
    assert isinstance(caught.value.__cause__, KeyError)
    with pytest.raises(json.JSONDecodeError):
        parse("{")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        first_line("nowhere")
    with pytest.raises(ZeroDivisionError):
        apply(lambda: 1 / 0)


def test_print_and_input(capsys, monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt: "Ann")
    greet()
    assert capsys.readouterr() == ("Hello, Ann\n", "done\n")


def test_stdin(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n2\n"))
    assert total_of_stdin() == 3


def test_seeds():
    for _ in range(2):
        random.seed(7)
        assert roll() == random.Random(7).randint(1, 10**9)


def test_files(tmp_path, tmpdir):
    (tmp_path / "a").write_text("quiet")
    assert first_line(tmpdir / "a") == "quiet"
    shout(tmp_path / "a", "loud.txt")
    with open("loud.txt") as file:
        assert file.read() == "QUIET"


def test_numpy():
    import numpy

    array = numpy.arange(4).reshape(2, 2)
    assert double_in_place(array) == 12 and array.tolist() == [[0, 2], [4, 6]]


def test_as_a_script(capsys):
    runpy.run_module("solution", run_name="__main__")
    assert capsys.readouterr().out == "run as a script\n"


class TestPatches(unittest.TestCase):
    def test_in_the_module(self):
        with mock.patch("solution.helper", return_value=10) as helper, mock.patch.object(solution, "LIMIT", 5):
            self.assertEqual(uses_helper(), 15)
        helper.assert_called_once_with()
        self.assertEqual(uses_helper(), 4)

    @mock.patch("builtins.print")
    @mock.patch("builtins.input", side_effect=["Bo"])
    def test_of_builtins(self, asked, printed):
        greet()
        asked.assert_called_once_with("Name: ")
        printed.assert_any_call("Hello,", "Bo")

    @mock.patch("builtins.open", mock.mock_open(read_data="one\ntwo\n"))
    def test_of_open(self):
        self.assertEqual(first_line("anything"), "one\n")

    def test_of_other_modules(self):
        with mock.patch("time.monotonic", return_value=-1), mock.patch("solution.random.randint", return_value=4):
            self.assertEqual((now(), roll()), (-1, 4))
        with mock.patch("sys.argv", ["program", "-v"]):
            self.assertEqual(arguments(), ["-v"])
        self.assertGreater(now(), 0)

    def test_a_magic_mock(self):
        sized = mock.MagicMock(**{"__len__.return_value": 7})
        self.assertEqual(size_of(sized), 7)

    def test_subtests(self):
        for value in (None, "a", {1: {2}}):
            with self.subTest(value):
                self.assertEqual(same(value), value)

    def test_zz_reloading(self):
        solution.LIMIT = 0
        self.assertEqual(importlib.reload(solution).LIMIT, 3)
