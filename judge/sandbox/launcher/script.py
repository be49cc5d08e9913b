"""Running a Python script in a forked child so that it behaves as under `python script.py`."""

from __future__ import annotations

import _io
import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import marshal
import os
import site
import sys
from _frozen_importlib_external import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

    from judge.sandbox.launcher.wire import Script, Spec

SMALL_HEAP_BLOCKS = 20_000
"""Beyond this many new objects, the full shutdown costs no more than looking through them."""
FLUSH_FAILED = 120
BUFFERED_FILES = (_io.TextIOWrapper, _io.BufferedWriter, _io.BufferedRandom)
_hidden_modules: list[object] = []


def forget_launcher_modules() -> None:
    """So that `ctypes` among the modules means that the script loaded it."""
    for name in list(sys.modules):
        if name.partition(".")[0] in ("judge", "ctypes"):
            _hidden_modules.append(sys.modules.pop(name))
    del sys.path[-1]


class ScriptRunner:
    """Made once in a launcher, with the script's code and imports loaded; `run` is for each child."""

    def __init__(self, spec: Spec, script: Script) -> None:
        sys.prefix = sys.exec_prefix = script["prefix"]
        sys.path[:] = script["path"]
        for folder in script["site_folders"]:
            site.addsitedir(folder)
        site.setquit()
        site.setcopyright()
        site.sethelper()
        self.execute: Callable[[CodeType, dict[str, Any]], None] = exec
        if script["harness"]:
            self.execute = _harness(*script["harness"], spec["argv"][0])
        sys.dont_write_bytecode = True
        for name in script["preload"]:
            try:
                __import__(name)
            except ImportError:  # the script will meet this itself
                continue

        source = spec["argv"][0]
        with open(script["code_file"] or source, "rb") as file:
            self.code = marshal.load(file) if script["code_file"] else compile(file.read(), source, "exec")
        sys.argv = list(spec["argv"])
        sys.orig_argv = [sys.executable, *sys.argv]
        sys.path.insert(0, os.path.dirname(source))
        self.names: dict[str, object] = {
            "__file__": source,
            "__cached__": None,
            "__builtins__": builtins,
            "__loader__": SourceFileLoader("__main__", source),
        }
        if "__annotations__" in vars(sys.modules["__main__"]):  # until Python 3.14
            self.names["__annotations__"] = {}
        _hidden_modules.append(sys.modules["__main__"])
        _discount_launcher_frames()
        _rehearse()
        self.loaded = set(sys.modules)
        # With C libraries preloaded, leave through C's exit, which flushes their buffers.
        self.exit = sys.modules["ctypes"].pythonapi.exit if "ctypes" in self.loaded else os._exit
        self.blocks = sys.getallocatedblocks()

    def run(self, args: tuple[str, ...], seed: int | None) -> None:
        """Exits, or returns for the interpreter to shut down in full."""
        sys.argv += args
        if seed is not None and "random" in sys.modules:
            sys.modules["random"].seed(seed)
        # Made after the fork: what the launcher made is frozen, and would never be finalised.
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(self.names)
        status = 0
        try:
            self.execute(self.code, vars(main))
        except SystemExit as request:
            code = 0 if request.code is None else request.code
            if not (isinstance(code, int) and 0 <= code < 256):
                raise
            status = code
        except BaseException as error:
            # The first frame is this one.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error, error.__traceback__)
            if isinstance(error, KeyboardInterrupt):
                _die_of_interruption()
            status = 1
        del main
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        added = [] if len(sys.modules) == len(self.loaded) else sys.modules.keys() - self.loaded
        if any(map(_is_foreign, added)) or sys.getallocatedblocks() - self.blocks > SMALL_HEAP_BLOCKS:
            sys.exit(status)
        self.exit(_shut_down_quickly(["__main__", *added]) or status)


def _harness(path: str, settings: dict[str, Any], entry: str) -> Callable[[CodeType, dict[str, Any]], None]:
    """Call it before the script's folder is on the path: nothing confines a launcher."""
    names: dict[str, Any] = {"__name__": "start", "__file__": path}
    exec(SourceFileLoader("start", path).get_code("start") or "", names)
    run: Callable[[CodeType, dict[str, Any]], None] = names["prepare"](settings, entry)
    return run


def _die_of_interruption() -> None:
    """As the interpreter does, so that the signal shows in the exit status."""
    _flush_open_files()
    _flush(sys.stdout)
    _flush(sys.stderr)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    os.kill(os.getpid(), _signal.SIGINT)


def _is_foreign(module: str) -> bool:
    """Whether it may hold C buffers or exit handlers, which only the full shutdown serves."""
    if module.partition(".")[0] in sys.stdlib_module_names:
        return module == "ctypes"
    return str(getattr(sys.modules[module], "__file__", "")).endswith(".so")


def _rehearse() -> None:
    """Do what most scripts do, so that the interpreter fills its caches once rather than in every child."""
    real = sys.stdin, sys.stdout
    source, sink = os.pipe()
    with open(source) as sys.stdin, open(sink, "w") as sys.stdout:
        print("1 2\n3", 4.5, flush=True)
        print(sum(map(int, input().strip().split())), sys.stdin.readline())
        _flush(sys.stdout)
    sys.stdin, sys.stdout = real


def _discount_launcher_frames() -> None:
    """Give a script the whole recursion limit, and the usual figure when it asks."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    # <string>, main, serve and run; before 3.12 the call of exec counts too.
    frames = 4 + (sys.version_info < (3, 12))

    def getrecursionlimit() -> int:
        return get_limit() - frames + sum(excess)

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit)  # refuses what the real one refuses
        set_limit(min(limit + frames, 2**31 - 1))
        excess[:] = [limit + frames - get_limit()]

    excess: list[int] = []
    setrecursionlimit(get_limit())
    sys.getrecursionlimit, sys.setrecursionlimit = getrecursionlimit, setrecursionlimit


def _shut_down_quickly(modules: list[str]) -> int:
    """The last steps of the interpreter's shutdown that a script can observe, in their order."""
    status = _flush(getattr(sys, "stdout", None)) | _flush(getattr(sys, "stderr", None))
    _flush_open_files()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    for name in modules:
        sys.modules.pop(name, None)
    if gc.collect():  # finalisers may have written more
        _flush_open_files()
    _flush(sys.stdout)
    _flush(sys.stderr)
    return status


def _flush_open_files() -> None:
    for candidate in gc.get_objects():
        if type(candidate) in BUFFERED_FILES:
            _flush(candidate)


def _flush(stream: object) -> int:
    try:
        if stream is None or getattr(stream, "closed", False):
            return 0
    except ValueError:  # detached from its buffer
        return 0
    try:
        stream.flush()  # type: ignore[attr-defined]
    except Exception:  # as the interpreter does: whatever went wrong, the status says so
        return FLUSH_FAILED
    return 0
