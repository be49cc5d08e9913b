"""Depth-first branch and bound on bit masks, in pure Python. Exact."""

from board import counted_rows, read_fruits
from depth_first import branch_and_bound

print(counted_rows(branch_and_bound(read_fruits())))
