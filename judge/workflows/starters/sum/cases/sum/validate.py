"""Exit with 0 if the input is valid, or else say why not."""

import re
import sys

match = re.fullmatch(r"(-?[0-9]{1,19}) (-?[0-9]{1,19})\n", sys.stdin.read())
if not match:
    sys.exit("expected one line of two integers")
if any(abs(int(number)) > 10**18 for number in match.groups()):
    sys.exit("each integer must be between -10^18 and 10^18")
