"""Print one random input. The same seed must give the same input."""

import argparse
import random

parser = argparse.ArgumentParser()
parser.add_argument("--max", type=int, required=True)
parser.add_argument("--seed", type=int, required=True)
options = parser.parse_args()

chance = random.Random(options.seed)
print(chance.randint(-options.max, options.max), chance.randint(-options.max, options.max))
