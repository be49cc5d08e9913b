"""Print random capacities for `wine-hardest`."""

import argparse
from random import Random

from wine_format import capacities_text

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--containers", type=int, required=True, choices=range(1, 9))
parser.add_argument("--least", type=int, default=1, help="the smallest capacity allowed")
parser.add_argument("--most", type=int, required=True, help="the largest capacity allowed")
parser.add_argument("--seed", type=int, required=True)
options = parser.parse_args()
if not 1 <= options.least <= options.most:
    parser.error("expected 1 <= --least <= --most")
rng = Random(options.seed)
print(capacities_text(tuple(rng.randint(options.least, options.most) for _ in range(options.containers))))
