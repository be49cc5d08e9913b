"""In the tests' process: importing the submission gives a stand-in, and none of its code ever runs there."""

from __future__ import annotations

import builtins
import io
import os
import runpy
import sys
import types
from collections.abc import Collection
from importlib.machinery import FileFinder, ModuleSpec
from typing import Any

from .link import Link
from .mirrors import CannotCross

_SET_BY_IMPORT = ("__name__", "__loader__", "__package__", "__spec__", "__path__", "__doc__")
_MEAN_SOMETHING_TO_PYTEST = ("test", "Test", "pytest", "setup", "teardown", "setUp", "tearDown", "unittest")


class _Module(types.ModuleType):
    """Its attributes are those of the module in the submission's process."""

    def __getattr__(self, name: str) -> Any:
        if "_judge_module" not in vars(self):
            raise AttributeError(name)
        if name == "__all__":
            return self._exports(sys._getframe(1).f_globals)
        return getattr(vars(self)["_judge_module"], name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _SET_BY_IMPORT or type(value) is _Module:
            vars(self)[name] = value
        else:
            setattr(vars(self)["_judge_module"], name, value)

    def __delattr__(self, name: str) -> None:
        delattr(vars(self)["_judge_module"], name)

    def __dir__(self) -> list[str]:
        return dir(vars(self)["_judge_module"])

    def _exports(self, importer: Collection[str]) -> list[str]:
        """`import *` must not replace what the test checks with, such as `abs`, `math` or another test."""
        link: Link = vars(self)["_judge_link"]
        names = [name for name in link.ask("exports", vars(self)["_judge_module"]) if type(name) is str]
        names = [name for name in names if not (name in importer or name.startswith(("_", *_MEAN_SOMETHING_TO_PYTEST)))]
        return [name for name in names if not hasattr(builtins, name) or link.side.may(f"import {name}")]


class Importer:
    """The finder and loader of the submission's modules."""

    def __init__(self, link: Link, files: Collection[str]) -> None:
        """`files` are the names under which the submission was laid in the working folder."""
        self._link, self._folder = link, os.getcwd()
        self._paths = {os.path.join(self._folder, file) for file in files}
        self._tops = {file.partition("/")[0].removesuffix(".py") for file in files if file.endswith(".py")}

    def install(self, own_folders: Collection[str]) -> None:
        """From now on, nothing is imported from the working folder, which the submission can write in."""
        for name in [name for name in sys.modules if self._is_submitted(name)]:
            del sys.modules[name]
        sys.meta_path.insert(0, self)
        sys.path_hooks.insert(0, self._nothing_in_working_folder)
        self._forward_runpy()
        _prefer_files_in(own_folders, self._folder)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """See `importlib.abc.MetaPathFinder`."""
        return ModuleSpec(name, self) if self._is_submitted(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        """See `importlib.abc.Loader`."""
        return _Module(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        """Import it, or reload it, in the submission's process."""
        theirs, is_package = self._link.ask("import", module.__name__, "_judge_module" not in vars(module))
        vars(module).update(_judge_module=theirs, _judge_link=self._link, __doc__=theirs.__doc__)
        if is_package:
            module.__path__ = []

    def refuse_other_ways_in(self) -> None:
        """Make it an error to run the submission's source here. It slows the tests, so only the reference needs it."""
        sources = set()
        for path in filter(os.path.isfile, self._paths):
            with open(path, "rb") as file:
                sources.add(file.read().strip())
        was_compiled = [False]

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "compile":
                source = arguments[0].encode() if isinstance(arguments[0], str) else arguments[0]
                was_compiled[0] = isinstance(source, bytes) and source.strip() in sources
            elif event == "exec" and (was_compiled[0] or os.path.abspath(arguments[0].co_filename) in self._paths):
                was_compiled[0] = False
                raise CannotCross("a test may import the submission, but not execute its source")

        sys.addaudithook(audit)

    def _is_submitted(self, name: str) -> bool:
        return name.partition(".")[0] in self._tops

    def _nothing_in_working_folder(self, path: str) -> FileFinder:
        if not f"{os.path.abspath(path)}/".startswith(f"{self._folder}/"):
            raise ImportError(path)
        return FileFinder(os.devnull)

    def _forward_runpy(self) -> None:
        own_run_module, own_run_path = runpy.run_module, runpy.run_path

        def run_path(path_name: Any, init_globals: Any = None, run_name: str | None = None) -> Any:
            if os.path.abspath(path_name) not in self._paths:
                return own_run_path(path_name, init_globals, run_name)
            return self._link.ask("run", os.path.abspath(path_name), run_name or "<run_path>")

        def run_module(mod_name: str, init_globals: Any = None, run_name: str | None = None, **rest: Any) -> Any:
            if not self._is_submitted(mod_name):
                return own_run_module(mod_name, init_globals, run_name, **rest)
            return run_path(os.path.join(self._folder, f"{mod_name.replace('.', '/')}.py"), None, run_name or mod_name)

        vars(runpy).update(run_path=run_path, run_module=run_module)


def _prefer_files_in(own_folders: Collection[str], working_folder: str) -> None:
    """A test that reads a helper by a relative name gets its own, which the submission cannot replace."""
    own_open = builtins.open

    def open_own_first(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if isinstance(file, (str, os.PathLike)) and set(mode) <= set("rbt"):
            relative = os.path.relpath(os.fsdecode(file), working_folder)
            if not relative.startswith(".."):
                file = next(filter(os.path.isfile, (os.path.join(folder, relative) for folder in own_folders)), file)
        return own_open(file, mode, *arguments, **keywords)

    vars(builtins)["open"] = vars(io)["open"] = open_own_first
