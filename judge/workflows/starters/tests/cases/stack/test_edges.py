import pytest
from stack import Stack


def test_popping_an_empty_stack():
    with pytest.raises(IndexError):
        Stack().pop()


def test_two_stacks_share_nothing():
    one, other = Stack(), Stack()
    one.push(1)
    assert (len(one), len(other)) == (1, 0)
