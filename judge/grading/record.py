"""The record of results, so that a run that is interrupted or repeated costs only what is new."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

from judge.errors import InputError, JudgeError
from judge.execution.worker import Worker
from judge.files import content, storage
from judge.model import Case, CaseResult, Checker, CheckerProgram, Evidence, Figure, Language, Verdict

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"judg")
BUSY_WAIT_S = 60


class Record:
    """Rows are keyed on a *setting* (the solution, and all else that cases share) and a *case* key."""

    def __init__(self, path: Path, fresh: bool = False) -> None:
        self.path, self.fresh = path, fresh
        try:
            self.database = sqlite3.connect(path, BUSY_WAIT_S, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise InputError(f"{path}: cannot open the record: {error}") from None
        try:
            self._set_up()
        except sqlite3.OperationalError as error:
            raise JudgeError(f"{path}: cannot use the record: {error}") from None
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path}: is not a record of results ({error}); move it away") from None

    def _set_up(self) -> None:
        execute = self.database.execute
        execute("BEGIN IMMEDIATE")
        with self.database:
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
        # SQLite does not wait for this switch. If another judge is making it, that one will do.
        with contextlib.suppress(sqlite3.OperationalError):
            execute("PRAGMA journal_mode = WAL")
        execute("PRAGMA synchronous = NORMAL")

    def close(self) -> None:
        self.database.close()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise JudgeError(f"{self.path}: cannot use the record: {error}") from None

    def recall(self, setting: str) -> dict[str, str]:
        with self._reporting():
            if self.fresh:  # so that resuming a fresh run does not bring old results back
                self.database.execute("DELETE FROM results WHERE setting = ?", (setting,))
            return dict(self.database.execute("SELECT case_key, result FROM results WHERE setting = ?", (setting,)))

    def keep(self, setting: str, case_key: str, result: CaseResult) -> None:
        if result.verdict is Verdict.JE:
            return
        r = result
        row = [
            r.verdict,
            r.score,
            r.cpu_s,
            r.wall_s,
            r.memory_mib,
            r.message,
            r.points,
            r.figure,
            r.evidence,
            r.machine,
        ]
        with self._reporting():
            self.database.execute("REPLACE INTO results VALUES (?, ?, ?)", (setting, case_key, json.dumps(row)))


def recording(path: Path | None = None, fresh: bool = False) -> contextlib.closing[Record]:
    return contextlib.closing(Record(path or storage.cache_folder() / "results.sqlite", fresh))


def recalled(row: str, name: str, group: str) -> CaseResult:
    verdict, score, cpu_s, wall_s, memory_mib, message, points, figure, evidence, machine = json.loads(row)
    figure, evidence = figure and Figure(*figure), evidence and Evidence(*evidence)
    measured = cpu_s, wall_s, memory_mib
    return CaseResult(
        name,
        group,
        Verdict(verdict),
        score,
        *measured,
        message,
        points,
        figure,
        evidence,
        reused=True,
        machine=machine,
    )


def case_key(case: Case, checkers: tuple[Checker, ...]) -> str:
    sides = [(content.digest(data), content.reading_of(data)) for data in (case.input, case.answer or b"")]
    judges = [
        (checker.program.digest, checker.program.args, *checker[1:]) if isinstance(checker, CheckerProgram) else checker
        for checker in checkers
    ]
    return content.key(sides, judges, case.args, case.files)


def surroundings(worker: Worker, languages: tuple[Language, ...]) -> dict[Language, str]:
    """Per language, a key for this machine, this judge's own code, the toolchain and its installed packages."""
    code = storage.code_digest()
    keys = {}
    for language in languages:
        try:
            tools = worker.workshop.builder.toolchain(language)
        except JudgeError:
            keys[language] = "missing"
        else:
            installed = [sorted(set(os.listdir(folder)) - {"__pycache__"}) for folder in tools.site_folders]
            keys[language] = content.key(code, sys.version, worker.machine(), language, tools.identity, installed)
    return keys
