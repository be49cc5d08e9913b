"""From an output and an answer to a judgement. Knows nothing of solutions."""
