import sys
from collections import Counter
from pathlib import Path

stop = Path("stop.txt").read_text().split() if Path("stop.txt").exists() else []
counts = Counter(word for word in Path("text.txt").read_text().split() if word not in stop)
with open("counts.txt", "w") as output:
    for word, count in counts.most_common(int(sys.argv[1])):
        print(word, count, file=output)
