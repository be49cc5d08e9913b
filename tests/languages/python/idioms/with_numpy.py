import sys
import numpy as np
values = np.array(sys.stdin.read().split(), np.int64)
print(values.cumsum(), np.linalg.det(np.eye(3) * 2).round(), np.random.default_rng(1).integers(9))
np.savetxt(sys.stdout.buffer, values, "%d")
