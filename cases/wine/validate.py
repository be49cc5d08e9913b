"""Refuse an input that is malformed or out of bounds. With `--hardest`, an input of `wine-hardest`."""

import sys

from wine_bounds import validate_capacities, validate_puzzle
from wine_format import BadInput

validate = validate_capacities if "--hardest" in sys.argv else validate_puzzle
try:
    validate(sys.stdin.buffer.read().decode(errors="replace"))
except BadInput as fault:
    sys.exit(str(fault))
