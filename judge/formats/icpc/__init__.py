"""ICPC problem packages, in the legacy and 2025-09 formats."""
