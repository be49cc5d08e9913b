"""Draw a case of any wine problem, and a solution's output if there is one."""

import argparse
from pathlib import Path

from wine_page import draw_page
from wine_scene import make_scene
from wine_text import draw_text

FORMATS = {"html": draw_page, "text": draw_text}


def text_of(path: str) -> str:
    return Path(path).read_text("utf-8-sig", errors="replace")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("problem", choices=["wine", "wine-plan", "wine-hardest"])
parser.add_argument("format", choices=FORMATS)
parser.add_argument("input", type=text_of)
parser.add_argument("answer", type=text_of)
parser.add_argument("output", type=text_of, nargs="?")
options = parser.parse_args()
print(FORMATS[options.format](make_scene(options.problem, options.input, options.answer, options.output)))
