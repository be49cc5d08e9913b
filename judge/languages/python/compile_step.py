"""The build step for Python, run confined by the program's own interpreter: ENTRY CODE_FILE MODULE...

A syntax error in the entry is a compile error. One in a module matters only if it is imported.
"""

import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER, cache_from_source
from types import CodeType

UNCHECKED_HASH_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
REFUSALS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


def compiled(path: str) -> CodeType:
    """The code of a source file."""
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def main(entry: str, code_file: str, *modules: str) -> None:
    """Write the entry's code to `code_file`, and each module's to __pycache__."""
    try:
        code = marshal.dumps(compiled(entry))
    except REFUSALS as error:
        sys.__excepthook__(type(error), error.with_traceback(None), None)
        sys.exit(1)
    with open(code_file, "wb") as file:
        file.write(code)
    for module in modules:
        try:
            code = marshal.dumps(compiled(module))
        except REFUSALS:
            continue
        cached = cache_from_source(module)
        os.makedirs(os.path.dirname(cached), exist_ok=True)
        with open(cached, "wb") as file:
            file.write(UNCHECKED_HASH_HEADER + code)


if __name__ == "__main__":
    main(*sys.argv[1:])
