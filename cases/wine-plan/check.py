"""Accept any shortest way, by replaying it. Usage: check.py INPUT ANSWER FEEDBACK_DIR < OUTPUT"""

import sys
from pathlib import Path

from wine_format import read_puzzle
from wine_replay import length_fault, replay

ACCEPTED, REJECTED = 42, 43

case, answer, feedback = map(Path, sys.argv[1:4])
least = int(answer.read_text("utf-8-sig").split()[0])
way, fault = replay(read_puzzle(case.read_text("utf-8-sig")), sys.stdin.buffer.read().decode(errors="replace"))
if not fault and way and not 0 <= least < len(way):
    sys.exit(f"the output is a way of {len(way) - 1} steps, so the stored answer, {least}, is wrong")
if fault := fault or length_fault(way, least):
    (feedback / "judgemessage.txt").write_text(fault + "\n")
sys.exit(REJECTED if fault else ACCEPTED)
