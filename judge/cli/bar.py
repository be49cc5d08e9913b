"""A progress bar on stderr. It appears only on a terminal, and only once there is something to wait for."""

from __future__ import annotations

import sys
import threading
from typing import TYPE_CHECKING

from judge.reports import text

if TYPE_CHECKING:
    import rich.progress

DELAY_S, REFRESH_S = 0.4, 0.1


class Bar:
    """A `Progress` that paints from a thread of its own."""

    def __init__(self) -> None:
        self.latest: tuple[str, int, int | None] | None = None
        self._finished = threading.Event()
        self._painter: threading.Thread | None = None
        self._wanted = sys.stderr.isatty()

    def __call__(self, activity: str, done: int, total: int | None) -> None:
        """Note the latest progress."""
        self.latest = activity, done, total
        if self._wanted:
            self._wanted = False
            self._painter = threading.Thread(target=self._paint, daemon=True)
            self._painter.start()

    def clear(self) -> None:
        """Take the bar off the screen, until there is more progress."""
        if self._painter:
            self._finished.set()
            self._painter.join()
            self._finished.clear()
            self._painter, self._wanted = None, True

    def _paint(self) -> None:
        if self._finished.wait(DELAY_S):
            return
        with _display() as display:
            shown, task = "", None
            while self.latest and not self._finished.is_set():
                activity, done, total = self.latest
                if task is None or activity != shown:
                    if task is not None:
                        display.remove_task(task)
                    shown, task = activity, display.add_task(text.line(activity), total=total, count="")
                count = f"{done:,}/{total:,}" if total else f"{done:,}"
                display.update(task, completed=done, total=total, count=count, refresh=True)
                self._finished.wait(REFRESH_S)


def _display() -> rich.progress.Progress:
    """rich is slow to load, and most commands end before the bar appears."""
    from rich.console import Console  # noqa: PLC0415
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn  # noqa: PLC0415

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
    return Progress(
        *columns,
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
