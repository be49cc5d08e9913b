import pytest
from stack import Stack


def test_a_new_stack_is_empty():
    assert len(Stack()) == 0


@pytest.mark.parametrize("items", [[1], [1, 2, 3], ["a", None]])
def test_last_in_first_out(items):
    stack = Stack()
    for item in items:
        stack.push(item)
    assert [stack.pop() for _ in items] == items[::-1]
