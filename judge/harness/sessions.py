"""Starting pytest. Most of its cost does not depend on the submission, so that part is done once, before the fork.

pytest has no public way to stop half-way. Only this module uses its private names; pyproject.toml bounds its version.
"""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Sequence
from pathlib import Path

import pytest
from _pytest.assertion import rewrite
from _pytest.config import _prepareconfig

TAIL_CHARACTERS = 1000
_UNUSED_PLUGINS = """
    cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan stepwise terminalprogress
    threadexception unraisableexception
"""


class Tail(io.TextIOBase):
    """A stream that keeps only the end of what is written."""

    text = ""

    def write(self, text: str) -> int:
        """See `io.TextIOBase`."""
        self.text = (self.text + text)[-TAIL_CHARACTERS:]
        return len(text)


class Sessions:
    """Runs a file of the tests in `folder`. Making one runs none of their code."""

    def __init__(self, folder: str, files: Sequence[str]) -> None:
        """`files` are those to get ready for; none if this process will run only one session."""
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        self._options = [
            *("--quiet", "--capture=no", "--tb=native", "--no-summary", "--config-file", os.devnull),
            *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split()),
            *(f"--rootdir={folder}", f"--confcutdir={folder}", f"--basetemp={os.getcwd()}/.tmp"),
        ]
        self._started: pytest.Session | None = None
        # A conftest.py may add options and plugins, so it must run before pytest is configured.
        if files and not any(Path(folder).rglob("conftest.py")):
            self._started = self._start([Path(folder, file) for file in files])

    def run(self, path: str, plugin: object) -> None:
        """Returns, or raises, when pytest has done."""
        if not (session := self._started):
            pytest.main([*self._options, path], [plugin])
            return
        session.config.pluginmanager.register(plugin)
        session.config.args = [path]
        session.config.hook.pytest_collection(session=session)
        session.config.hook.pytest_runtestloop(session=session)

    def _start(self, paths: list[Path]) -> pytest.Session:
        names = " ".join(f'"{path.name}"' for path in paths)
        # Logging holds a file open, which a fork would lose; and a submission's records do not cross anyway.
        options = [*self._options, "--noconftest", "-pno:logging", "-o", f"python_files={names}", *map(str, paths)]
        with contextlib.redirect_stdout(Tail()):
            config = _prepareconfig(options)
            session = pytest.Session.from_config(config)
            config._do_configure()
            config.hook.pytest_sessionstart(session=session)
        rewrite_test, rewritten = rewrite._rewrite_test, {}
        for path in paths:
            with contextlib.suppress(SyntaxError, ValueError):  # it is reported when the file is collected
                rewritten[path] = rewrite_test(path, config)
        vars(rewrite)["_rewrite_test"] = lambda path, config: rewritten.get(path) or rewrite_test(path, config)
        return session
