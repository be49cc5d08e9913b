"""The submission's process in a unit test. It holds no test, and does only what the other process asks."""

from __future__ import annotations

import io
import os
import sys

from .channel import Channel
from .link import Broken, Link, Side
from .submission import compiled, without_harness_frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .submission import Submission

HELD_BYTES = 1 << 16
FRAMES_SHOWN = 6
_ABSENT = object()


class _Stream(io.RawIOBase):
    """What is printed goes to the test with the next message, so that the test can capture it."""

    def __init__(self, side: _Subject) -> None:
        self.side, self.held = side, bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.held += data
        if len(self.held) > HELD_BYTES and os.getpid() == self.side.process:
            self.side.link.ask("nothing")
        return len(data)

    def take(self) -> str:
        held, self.held = self.held, bytearray()
        return held.decode(errors="replace")


class _Subject(Side):
    def __init__(self, submission: Submission) -> None:
        self.submission, self.process = submission, os.getpid()
        self.streams = _Stream(self), _Stream(self)
        self.imported: set[str] = set()
        self.originals: dict[tuple[str, str], object] = {}

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        own = getattr(self, f"_do_{operation}", None)
        return own(*arguments) if own else super().perform(operation, arguments)

    def enclosure(self, error: BaseException | None) -> list[str]:
        return [*(stream.take() for stream in self.streams), _where(error) if error else ""]

    def _do_import(self, name: str, afresh: bool) -> tuple[object, bool]:
        """The module, and whether it is a package."""
        if name in self.imported and not afresh:
            __import__("importlib").reload(sys.modules[name])
        elif name in self.imported:
            del sys.modules[name]
        __import__(name)
        self.imported.add(name)
        return sys.modules[name], hasattr(sys.modules[name], "__path__")

    def _do_exports(self, module: object) -> list[str]:
        return list(getattr(module, "__all__", None) or (name for name in vars(module) if not name.startswith("_")))

    def _do_run(self, path: str, name: str) -> dict[str, object]:
        names: dict[str, object] = {"__name__": name, "__file__": path}
        if os.path.abspath(path) == self.submission.path:
            self.submission.run_in(names)
        else:
            exec(compiled(path), names)
        return {key: value for key, value in names.items() if not key.startswith("__")}

    def _do_patch(self, module: str, name: str, *replacement: object) -> None:
        """With no replacement, put back what was there."""
        __import__(module)
        names = vars(sys.modules[module])
        original = self.originals.setdefault((module, name), names.get(name, _ABSENT))
        names[name] = replacement[0] if replacement else original
        if names[name] is _ABSENT:
            del names[name]

    def _do_settle(self, folder: str, argv: tuple[str, ...], environment: tuple[tuple[str, str], ...]) -> None:
        os.chdir(folder)
        sys.argv = list(argv)
        os.environ.clear()
        os.environ.update(environment)

    def _do_seed(self, module: str, function: str, *arguments: object) -> None:
        __import__(module)
        getattr(sys.modules[module], function)(*arguments)


def _where(error: BaseException) -> str:
    """Its innermost frames. The traceback is then dropped, since it holds their memory."""
    entry, lines = without_harness_frames(error).__traceback__, []
    while entry:
        code = entry.tb_frame.f_code
        lines.append(f'  File "{os.path.basename(code.co_filename)}", line {entry.tb_lineno}, in {code.co_name}')
        entry = entry.tb_next
    error.__traceback__ = None
    return "\n".join(lines[-FRAMES_SHOWN:])


def prepare(settings: dict[str, Any], entry: str) -> Callable[[Submission], None]:
    """What each run does."""
    return _play


def _play(submission: Submission) -> None:
    """Serve the tests on the socket that is stdin, until they end."""
    side = _Subject(submission)
    link = Link(Channel(0), side, first_twin=1)
    streams: Any = side.streams
    sys.stdout, sys.stderr = (io.TextIOWrapper(one, "utf-8", "backslashreplace", write_through=True) for one in streams)
    submission.make_importable(quietly=False)
    try:
        link.serve()
    except Broken:
        os._exit(0)
