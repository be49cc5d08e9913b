"""From source files to something that the runner can start. Knows nothing of problems."""
