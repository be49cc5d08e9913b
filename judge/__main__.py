"""`python -m judge`"""

import sys

# `-m` puts the working folder first on the path, where a student's `copy.py` would be imported, unconfined.
if not sys.flags.safe_path:
    del sys.path[0]

from judge.cli.main import run

run()
