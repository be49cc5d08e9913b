"""What the tests in `suite.py` call. Between them, they use all that is meant to cross between two processes."""

import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import json
import random
import sys
import time

Point = collections.namedtuple("Point", "x count")
LIMIT = 3


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Level(enum.IntEnum):
    LOW = 1


class Overdrawn(ValueError):
    def __init__(self, amount):
        super().__init__(f"short by {amount}")
        self.amount = amount


@dataclasses.dataclass(order=True, frozen=True)
class Vector:
    x: float
    y: float

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __abs__(self):
        return (self.x**2 + self.y**2) ** 0.5


class Bag:
    """Holds things."""

    made = 0

    def __init__(self, items=None):
        self.items = [] if items is None else items
        Bag.made += 1

    def __len__(self):
        return len(self.items)

    def __contains__(self, item):
        return item in self.items

    def __getitem__(self, index):
        return self.items[index]

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        return kind is KeyError

    def __str__(self):
        return f"a bag of {len(self)}"

    @property
    def first(self):
        return self.items[0]

    @classmethod
    def of(cls, *items):
        return cls(list(items))


class Sack(Bag):
    pass


class Pile(list):
    def top(self):
        return self[-1]


def same(value):
    """Gives it back."""
    return value


def values():
    day = datetime.date(2020, 2, 29)
    return [2**200, decimal.Decimal("0.10"), fractions.Fraction(1, 3), day, b"\xff", collections.Counter("aab"), 1j]


def sort_in_place(rows):
    for row in rows:
        row.sort()


def apply(function, *arguments):
    return function(*arguments)


def size_of(thing):
    return len(thing)


def extend(node):
    node.successor = type(node)()


def squares():
    number = 0
    while True:
        number += 1
        yield number * number


def withdraw(amount):
    raise Overdrawn(amount) from KeyError("balance")


def parse(text):
    return json.loads(text)


def greet():
    print("Hello,", input("Name: "))
    print("done", file=sys.stderr)


def total_of_stdin():
    return sum(map(int, sys.stdin))


def roll():
    return random.randint(1, 10**9)


def helper():
    return 1


def uses_helper():
    return helper() + LIMIT


def now():
    return time.monotonic()


def shout(source, target):
    with open(source) as given, open(target, "w") as made:
        made.write(given.read().upper())


def first_line(path):
    with open(path) as file:
        return file.readline()


def double_in_place(array):
    array *= 2
    return array.sum()


def arguments():
    return sys.argv[1:]


if __name__ == "__main__":
    print("run as a script")
