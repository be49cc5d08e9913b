"""Loading a program's entry file, as a script or as a module."""

from __future__ import annotations

import os
import sys
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

FOLDER = os.path.dirname(__file__)


def compiled(path: str) -> CodeType:
    """The code of a source file."""
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def without_harness_frames(error: BaseException) -> BaseException:
    """The error, with a traceback that shows only frames which its reader wrote or called."""
    entries, entry = [], error.__traceback__
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith((FOLDER, "<frozen ")):
            entries.append(entry)
        entry = entry.tb_next
    for entry, following in zip(entries, [*entries[1:], None]):
        entry.tb_next = following
    return error.with_traceback(entries[0] if entries else None)


class Submission:
    """The entry's code, and the problem's `setup` that runs before it. It is also the finder of its own module."""

    def __init__(self, code: CodeType, path: str, setup: CodeType | None) -> None:
        self.code, self.path, self.setup = code, path, setup
        self.name = os.path.splitext(code.co_filename)[0].replace("/", ".")
        self._quietly = False

    def run_in(self, names: dict[str, Any]) -> None:
        """Run the setup and the code."""
        if self.setup:
            exec(self.setup, names)
        exec(self.code, names)

    def as_module(self) -> ModuleType:
        """Import it. Top-level code that exits, or reads past the input, leaves what it had defined by then."""
        module = sys.modules[self.name] = type(sys)(self.name)
        self._define(module)
        return module

    def _define(self, module: ModuleType) -> None:
        module.__file__ = self.path
        try:
            self.run_in(vars(module))
        except (SystemExit, EOFError):
            return

    def make_importable(self, *, quietly: bool) -> None:
        """With `quietly`, its top-level code gets no input, prints to stderr, and may end as for `as_module`."""
        self._quietly = quietly
        sys.modules.pop(self.name, None)
        sys.meta_path.insert(0, self)
        if "." in self.name:
            sys.path.insert(0, os.getcwd())

    def find_spec(self, name: str, *_: object) -> Any:
        """See `importlib.abc.MetaPathFinder`."""
        return ModuleSpec(name, self, origin=self.path) if name == self.name else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        """A plain module will do."""

    def get_code(self, name: str) -> CodeType:
        """For `runpy`."""
        return self.code

    def exec_module(self, module: ModuleType) -> None:
        """See `importlib.abc.Loader`."""
        if not self._quietly:
            module.__file__ = self.path
            self.run_in(vars(module))
            return
        # The descriptors are swapped, not the objects, since the module may keep `sys.stdin.readline`.
        sys.stdout.flush()
        stdin, stdout, nothing = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.dup2(2, 1)
        try:
            self._define(module)
        finally:
            sys.stdout.flush()
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
            for descriptor in (stdin, stdout, nothing):
                os.close(descriptor)
