"""Accept any plan that removes every fruit, and score it optimum / K.

The ICPC protocol: check.py INPUT ANSWER FEEDBACK_DIR < OUTPUT
"""

import sys
from pathlib import Path

from board import missed, parse_fruits
from plan_reading import BadPlan, parse_plan

ACCEPTED, REJECTED = 42, 43


def check(input_file: Path, answer_file: Path, feedback: Path) -> int:
    fruits = parse_fruits(input_file.read_text("utf-8-sig"))
    optimum = len(parse_plan(answer_file.read_text("utf-8-sig")))
    message = feedback / "judgemessage.txt"
    try:
        plan = parse_plan(sys.stdin.buffer.read().decode(errors="replace"))
    except BadPlan as fault:
        message.write_text(f"{fault}\n")
        return REJECTED
    if left := missed(fruits, plan):
        message.write_text(f"the plan misses {len(left)} of {len(fruits)} fruits, first {left[0]}\n")
        return REJECTED
    if len(plan) < optimum:
        sys.exit(f"the stored answer is wrong: it has {optimum} cuts, and this plan needs only {len(plan)}")
    if len(plan) > optimum:
        message.write_text(f"{len(plan)} cuts, but {optimum} would do\n")
    (feedback / "score_multiplier.txt").write_text(f"{optimum / len(plan)}\n")
    print("figure cuts", len(plan), optimum)
    return ACCEPTED


if __name__ == "__main__":
    sys.exit(check(*map(Path, sys.argv[1:4])))
