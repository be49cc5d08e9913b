"""Testing a problem itself."""
