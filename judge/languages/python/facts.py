"""What the judge needs to know of an interpreter. Any Python 3 can run this file to print it."""

import os
import site
import sys


def facts() -> "tuple[str, bool, str, list[str], list[str], list[str]]":
    """Its executable, whether it can be a launcher, its prefix, its library, site folders and other files."""
    standard = os.path.dirname(os.__file__)
    library = [standard] + [path for path in sys.path if os.path.basename(path) == "lib-dynload"]
    sites = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    sites = [path for path in sites + site.getsitepackages() if os.path.isdir(path)]
    others = [os.path.join(sys.base_prefix, name) for name in ("lib", "lib64", "lib_pypy", "lib-python")]
    others += [sys.executable, os.path.join(sys.prefix, "pyvenv.cfg")]
    try:
        __import__("_ctypes")
    except ImportError:
        forkable = False
    else:
        forkable = sys.implementation.name == "cpython" and sys.hexversion >= 0x030B0000
    return sys.executable, forkable, sys.prefix, library, sites, others


if __name__ == "__main__":
    print(ascii(facts()))
