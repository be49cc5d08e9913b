"""A* with an estimate that never overstates. Exact."""

from best_first import a_star
from board import read_fruits

print(len(a_star(read_fruits())))
