"""Arguments in, a workflow called, a report out."""
