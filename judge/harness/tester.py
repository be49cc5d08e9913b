"""The tests' process: pytest, with a plugin that reports each test to the judge.

Stdout is a socket to the judge, which answers each report once it has measured the submission. Stdin is a socket to the
submission's process; unless the problem has chosen one process, in which case this is that process too.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import linecache
import os
import random
import re
import textwrap
from collections.abc import Callable, Generator
from typing import Any

import pytest

from .ambience import Ambience
from .channel import Channel
from .importing import Importer
from .link import Link
from .mirrors import getattr_locally, number_of
from .sessions import Sessions, Tail
from .submission import Submission
from .wariness import WHERE, Wary

MESSAGE_CHARACTERS = 2000
_FAULTS = {
    "deserted": "its process ended in the middle of the test",
    "forged": "its process sent the tests a message that makes no sense",
    "flooded": "it printed too much",
}


class _Reporter:
    """The plugin. `order` is the judge's first message; `judge.checkers.unit_tests` describes it and the reports."""

    def __init__(self, judge: Channel, order: dict[str, Any], folder: str, side: Wary | None) -> None:
        self.judge, self.order, self.folder, self.side = judge, order, folder, side
        self.outcome, self.message = "passed", ""

    def report(self, **fields: object) -> None:
        """Send what is known of the test at hand, or of the import; and wait for leave to go on."""
        if side := self.side:
            if side.link.fault:  # even if the test caught the error
                self.outcome, self.message = side.link.fault, _FAULTS[side.link.fault]
            fields.update(
                output=_printable(side.printed[0]), stderr=_printable(side.printed[1]), liberties=sorted(side.taken)
            )
            side.start_test()
        message = self.message[:MESSAGE_CHARACTERS].replace(f"{self.folder}/", "").replace(f"{os.getcwd()}/", "")
        self.judge.send({"outcome": self.outcome, "message": _printable(message), **fields})
        self.judge.receive()
        self.outcome, self.message = "passed", ""

    def note(self, error: BaseException) -> None:
        """Only the first error of a test counts."""
        if self.outcome != "passed":
            return
        is_theirs = number_of(error) is not None or getattr_locally(error, WHERE) is not None
        frames, entry = [], error.__traceback__
        while entry:
            frames.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
            entry = entry.tb_next
        tests_file = os.path.join(self.folder, self.order["file"])
        lines = [
            f"{os.path.basename(file)}:{line}: {linecache.getline(file, line).strip()}"
            for file, line in frames
            if file == tests_file
        ]
        if self.side is None and frames:
            is_theirs = frames[-1][0].endswith(tuple(self.order["submit"])) and frames[-1][0] != tests_file
        self.outcome = "raised" if is_theirs else "failed"
        self.message = "\n".join(filter(None, [_headline(error), *lines[-1:], getattr_locally(error, WHERE)]))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if report.skipped and self.outcome == "passed":
            self.outcome, self.message = "skipped", "the test was skipped"
        elif report.failed and call.excinfo:
            self.note(call.excinfo.value)
        elif report.failed:
            self.outcome, self.message = "failed", str(report.longrepr)
        return report

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value
            self.note(error.__cause__ or error if isinstance(error, node.CollectError) else error)
            self.outcome = "raised"

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self.order["tests"] is not None:
            wanted = set(self.order["tests"])
            items[:] = [item for item in items if _name_of(item.nodeid) in wanted]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        is_survey = self.order["tests"] is None
        self.report(tests={_name_of(item.nodeid): _source_of(item) if is_survey else "" for item in session.items})

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.report(name=_name_of(nodeid))


def _printable(text: str) -> str:
    """Less any lone surrogate, which is not JSON."""
    return text.encode(errors="backslashreplace").decode()


def _name_of(nodeid: str) -> str:
    return nodeid.partition("::")[2]


def _source_of(item: Any) -> str:
    with contextlib.suppress(OSError, TypeError, AttributeError):
        return textwrap.dedent(inspect.getsource(item.function))
    return ""


def _headline(error: BaseException) -> str:
    try:
        said = str(error)
    except BaseException:  # it may be the submission's own `__str__`
        said = ""
    if type(error) is AssertionError and said:
        return re.sub(r"\n *(?=\n)|\n *Use -v to get more diff|, use '-vv' to show", "", said)
    return f"{type(error).__name__}: {said}" if said else type(error).__name__


def prepare(settings: dict[str, Any], entry: str) -> Callable[[Submission], None]:
    """What each run does."""
    folder = os.path.dirname(entry)
    return functools.partial(_run_tests, Sessions(folder, settings["tests"]), folder)


def _run_tests(sessions: Sessions, folder: str, submission: Submission) -> None:
    judge = Channel(1)
    judge.send({})
    order, side = judge.receive(), None
    path = os.path.join(folder, order["file"])
    random.seed(0)  # so that random parameters give the same cases each time
    if order["one_process"]:
        submission.make_importable(quietly=False)
    else:
        side = Wary(order["liberties"], order["output_limit"], folder)
        link = Link(Channel(0), side, first_twin=0)
        importer = Importer(link, order["submit"])
        importer.install([os.path.dirname(path), folder])
        if order["is_survey"]:
            importer.refuse_other_ways_in()
        side.prepare = Ambience(link, folder).pass_on
    reporter, complaints = _Reporter(judge, order, folder, side), Tail()
    try:
        with contextlib.redirect_stderr(complaints):
            sessions.run(path, reporter)
    finally:  # the judge stops this process after the last test, so this is early
        reporter.outcome, reporter.message = "deserted", f"pytest ended early\n{complaints.text}".strip()
        reporter.report()
