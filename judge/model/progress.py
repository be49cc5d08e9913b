"""How long work says how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Told what is being done, how much of it is done, and how much there is."""


def no_progress(activity: str, done: int, total: int | None) -> None:
    """For a caller that does not care."""
