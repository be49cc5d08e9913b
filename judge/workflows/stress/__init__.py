"""Searching for an input that a solution fails, and shrinking it."""
