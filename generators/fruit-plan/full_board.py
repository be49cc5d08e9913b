"""Print the largest input: a fruit on every cell."""

from board import cells, counted_rows

print(counted_rows(cells()))
