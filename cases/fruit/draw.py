"""Draw a board with its numbered cuts: the optimum, and a solution's answer if one is given."""

import argparse
from pathlib import Path

from board import parse_fruits
from panels import picture_of_count, picture_of_plans
from svg_picture import as_svg
from text_picture import as_text

FORMATS = {"text": as_text, "svg": as_svg}


def contents(path: str) -> str:
    return Path(path).read_text("utf-8-sig", errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=FORMATS, required=True)
    parser.add_argument("--plans", action="store_true", help="answers are plans, not numbers")
    parser.add_argument("input", type=contents)
    parser.add_argument("answer", type=contents)
    parser.add_argument("output", type=contents, nargs="?")
    args = parser.parse_args()
    fruits = parse_fruits(args.input)
    if args.plans:
        picture = picture_of_plans(fruits, args.answer, args.output)
    else:
        picture = picture_of_count(fruits, args.output)
    print(FORMATS[args.format](picture))


if __name__ == "__main__":
    main()
