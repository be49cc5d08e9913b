"""Starting, confining, limiting and measuring a process. Knows nothing of answers or verdicts."""
