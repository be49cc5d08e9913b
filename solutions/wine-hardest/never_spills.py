"""Wrong: it forgets the puzzles whose target holds less than their start."""

import sys

from wine_dictionary import greatest_distance
from wine_format import read_capacities
from wine_rules import full_or_empty

capacities = read_capacities(sys.stdin.read())
print(max(greatest_distance(capacities, start, keep=sum(start)) for start in full_or_empty(capacities)))
