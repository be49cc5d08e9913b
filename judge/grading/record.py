"""The record of results in SQLite, so that a run that is interrupted or repeated costs only what is new."""

from __future__ import annotations

import contextlib
import functools
import queue
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from judge.errors import InputError, JudgeError
from judge.files import cache

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"judg")
BUSY_WAIT_S = 60
WRITE_INTERVAL_S = 0.1
"""Results are written in batches, since each commit waits for the disk."""
Returned = TypeVar("Returned")


class Record:
    """Rows of text under two keys: a *setting* (the solution, and all else that cases share) and a *case*.

    Use it as a context manager. Its methods raise JudgeError if SQLite fails.
    """

    def __init__(self, path: Path | None = None, *, fresh: bool = False) -> None:
        """Raises InputError if `path` holds something else. The one in the cache is made anew if it is damaged.

        With `fresh`, nothing is recalled.
        """
        self.path = path or cache.folder() / "results.sqlite"
        self._is_in_cache, self._fresh = path is None, fresh
        self._lock = threading.Lock()
        self._unwritten: queue.SimpleQueue[tuple[str, str, str]] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._failure: JudgeError | InputError | None = None
        self._connect()
        self._attempt(self._set_up)
        self._writer = threading.Thread(target=self._keep_writing, name="judge record", daemon=True)
        self._writer.start()

    def __enter__(self) -> Record:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._writer.join()
        self._database.close()
        if self._failure:
            raise self._failure

    def recall(self, setting: str) -> dict[bytes, bytes]:
        """The rows of a setting, by case. They may be damaged."""

        def read() -> dict[bytes, bytes]:
            if self._fresh:  # so that resuming a fresh run does not bring old results back
                self._database.execute("DELETE FROM results WHERE setting = ?", (setting,))
            return dict(self._database.execute("SELECT case_key, result FROM results WHERE setting = ?", (setting,)))

        return self._attempt(read)

    def keep(self, setting: str, case_key: str, row: str) -> None:
        """It is on disk within a moment."""
        if self._failure:
            raise self._failure
        self._unwritten.put((setting, case_key, row))

    def _connect(self) -> None:
        try:
            self._database = sqlite3.connect(
                self.path, timeout=BUSY_WAIT_S, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise InputError(f"{self.path}: cannot open the record: {error}") from None
        self._database.text_factory = bytes

    def _set_up(self) -> None:
        execute = self._database.execute
        execute("BEGIN IMMEDIATE")
        with self._database:
            if not execute("SELECT 1 FROM sqlite_master").fetchone():
                execute(
                    "CREATE TABLE results (setting TEXT, case_key TEXT, result TEXT NOT NULL,"
                    " PRIMARY KEY (setting, case_key)) WITHOUT ROWID"
                )
                execute(f"PRAGMA application_id = {APPLICATION_ID}")
                execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            if execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise sqlite3.DatabaseError("it is another program's database")
            if (version := execute("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
                raise InputError(
                    f"{self.path}: has format {version}, and this judge reads {FORMAT_VERSION}; upgrade it"
                )
        # A write-ahead log needs shared memory, which a network folder cannot give. SQLite leaves it only
        # when no other judge has the file open.
        with contextlib.suppress(sqlite3.OperationalError):
            execute("PRAGMA journal_mode = DELETE")
        execute("PRAGMA synchronous = NORMAL")

    def _keep_writing(self) -> None:
        is_last = False
        while not (is_last or self._failure):
            is_last = self._closing.wait(WRITE_INTERVAL_S)
            rows = [self._unwritten.get() for _ in range(self._unwritten.qsize())]
            try:
                if rows:
                    self._attempt(functools.partial(self._write, rows))
            except (JudgeError, InputError) as error:
                self._failure = error

    def _write(self, rows: list[tuple[str, str, str]]) -> None:
        self._database.execute("BEGIN IMMEDIATE")
        with self._database:
            self._database.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)

    def _attempt(self, action: Callable[[], Returned]) -> Returned:
        with self._lock:
            try:
                try:
                    return action()
                except sqlite3.DatabaseError as error:
                    if isinstance(error, sqlite3.OperationalError) or not self._is_in_cache:
                        raise
                self._start_anew()
                return action()
            except sqlite3.OperationalError as error:
                raise JudgeError(f"{self.path}: cannot use the record: {error}") from None
            except sqlite3.DatabaseError as error:
                raise InputError(f"{self.path}: is not a record of results ({error}); move it away") from None

    def _start_anew(self) -> None:
        self._database.close()
        self.path.replace(self.path.with_suffix(".damaged"))
        self._connect()
        self._set_up()
