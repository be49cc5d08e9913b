"""The command line: arguments in, a workflow called, a report out."""
