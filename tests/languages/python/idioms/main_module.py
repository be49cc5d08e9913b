"""The docstring."""
import __main__, os, sys
x: int = 1
print(__name__, __doc__, __spec__, __package__, __annotations__, __main__.x, sys.argv[1:], __debug__)
print(os.path.basename(__file__), sys.path[0] == os.path.dirname(os.path.abspath(__file__)), len(open(__file__).read()))
print(sorted(globals()))
