"""The article's "A*", which is greedy with other ties. Fast, but not always shortest."""

from article_methods import greedy_open_list
from board import counted_rows, read_fruits

print(counted_rows(greedy_open_list(read_fruits())))
