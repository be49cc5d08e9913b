"""Starting, confining, limiting and measuring a process. Knows nothing of answers or verdicts.

Launchers import this package too, so it must stay empty. `interface` is the place to start.
"""
