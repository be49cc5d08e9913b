from pathlib import Path

print(len(Path("text.txt").read_text().split()))
