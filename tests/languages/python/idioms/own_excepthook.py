import sys
sys.excepthook = lambda kind, *_: print(kind.__name__)
1 / 0
