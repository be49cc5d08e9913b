"""The reference: branch and bound on bit masks for few fruits, on linear programs for many. Exact."""

from board import counted_rows, read_fruits
from portfolio import shortest_plan

print(counted_rows(shortest_plan(read_fruits())))
