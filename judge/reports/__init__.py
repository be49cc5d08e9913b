"""Results as text, one module per format. Starts no process."""
