"""A* with an estimate that never overstates. Exact."""

from best_first import a_star
from board import counted_rows, read_fruits

print(counted_rows(a_star(read_fruits())))
