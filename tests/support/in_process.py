"""Runs a bundled problem's program in this process, for property tests that need thousands of runs."""

import importlib
import io
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from driver import ROOT

module = importlib.import_module


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(program, stdin="", *arguments):
    path, out, err = ROOT / program, io.StringIO(), io.StringIO()
    source = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
    argv, search = [str(path), *map(str, arguments)], [str(path.parent), *sys.path]
    with (
        patch.multiple(sys, argv=argv, path=search, stdin=source),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            runpy.run_path(str(path), run_name="__main__")
            status = 0
        except SystemExit as stop:
            status = stop.code
    if isinstance(status, str):
        return Result(1, out.getvalue(), status)
    return Result(status, out.getvalue(), err.getvalue())
