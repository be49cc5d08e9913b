"""The article's greedy: always take the cut that removes the most. Fast, but not always shortest."""

from article_methods import greedy
from board import read_fruits

print(len(greedy(read_fruits())))
