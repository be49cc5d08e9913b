"""Depth-first branch and bound on bit masks, in pure Python. Exact."""

from board import read_fruits
from depth_first import branch_and_bound

print(len(branch_and_bound(read_fruits())))
