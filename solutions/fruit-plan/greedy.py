"""The article's greedy: always take the cut that removes the most. Fast, but not always shortest."""

from article_methods import greedy
from board import counted_rows, read_fruits

print(counted_rows(greedy(read_fruits())))
