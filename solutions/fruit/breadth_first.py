"""The article's breadth-first search. Exact, but out of memory beyond about five cuts."""

from article_methods import breadth_first
from board import read_fruits

print(len(breadth_first(read_fruits())))
