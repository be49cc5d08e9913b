import decimal, fractions, heapq, logging, random, sys
from collections import Counter
logging.basicConfig(stream=sys.stdout, level=10)
logging.info("hello")
random.seed(1)
print(random.random(), decimal.Decimal(1) / 7, fractions.Fraction(2, 4), Counter("abca"), list(set("judge")), 7**6000 % 10, len(str(7**6000)))
