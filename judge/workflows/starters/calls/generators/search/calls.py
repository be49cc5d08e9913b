import random
import sys

random.seed(int(sys.argv[1]))
numbers = sorted(random.randint(-20, 20) for _ in range(random.randint(0, 12)))
print(f"search({random.randint(-22, 22)}, {tuple(numbers)})")
