"""The article's "A*", which is greedy with other ties. Fast, but not always shortest."""

from article_methods import greedy_open_list
from board import read_fruits

print(len(greedy_open_list(read_fruits())))
