"""Passing on to the submission what a test changes around it: patches, seeds, arguments and the working folder."""

from __future__ import annotations

import functools
import os
import random
import sys
import types
from collections.abc import Callable
from typing import Any
from unittest import mock

import pytest

from .link import Link

_OFTEN_ASSIGNED = {
    "builtins": ("input", "print", "open"),
    "sys": ("stdin",),
    "time": ("time", "sleep"),
    "random": ("random", "randint", "randrange", "choice", "shuffle", "uniform", "sample"),
}
"""Tests replace these by plain assignment too. Others are noticed when `mock` or `monkeypatch` replaces them."""
_HANDLED_OTHERWISE = {("sys", "stdout"), ("sys", "stderr"), ("sys", "argv"), ("os", "environ")}
_ABSENT = object()


class Ambience:
    """Make it before the tests are imported. `pass_on` must be called before each question."""

    def __init__(self, link: Link, tests_folder: str) -> None:
        self._link, self._tests_folder, self._is_busy = link, tests_folder, False
        self._originals: dict[tuple[str, str], object] = {}
        self._watched: list[list[Any]] = []
        self._seeds: dict[str, Callable[[], tuple[object, ...]]] = {}
        self._environment: Any = vars(os.environ)["_data"]
        self._getcwd = os.getcwd
        self._surroundings: object = self._getcwd(), sys.argv[:], dict(self._environment)
        for module, names in _OFTEN_ASSIGNED.items():
            for name in names:
                self._watch(sys.modules[module], name)
        self._hook_patching()
        self._hook_seeding()

    def pass_on(self) -> None:
        """Tell the submission's process what has changed since the last time."""
        if self._is_busy:
            return
        self._is_busy = True
        try:
            for entry in self._watched:
                names, key, passed = entry
                if (now := names.get(key[1], _ABSENT)) is not passed:
                    entry[2] = now
                    is_restored = now is self._originals[key] or now is _ABSENT
                    self._link.ask("patch", *key, *(() if is_restored else (now,)))
            if (self._getcwd(), sys.argv, self._environment) != self._surroundings:
                self._surroundings = self._getcwd(), sys.argv[:], dict(self._environment)
                # pytest's own variable names the test at hand.
                variables = tuple(pair for pair in os.environ.items() if not pair[0].startswith("PYTEST_"))
                self._link.ask("settle", self._getcwd(), tuple(sys.argv), variables)
            while self._seeds:
                module, call = self._seeds.popitem()
                self._link.ask("seed", module, *call())
        finally:
            self._is_busy = False

    def _watch(self, target: object, name: object) -> None:
        if type(target) is not types.ModuleType or not isinstance(name, str):
            return
        key, file = (target.__name__, name), getattr(target, "__file__", "") or ""
        is_the_tests_own = file.startswith(self._tests_folder)
        if key not in self._originals and key not in _HANDLED_OTHERWISE and not is_the_tests_own:
            self._originals[key] = vars(target).get(name, _ABSENT)
            self._watched.append([vars(target), key, self._originals[key]])

    def _hook_patching(self) -> None:
        def patching(patch: Any) -> None:
            self._watch(patch.getter(), patch.attribute)

        def monkeypatching(_: object, target: object, name: object = None, *rest: object, **keywords: object) -> None:
            if isinstance(target, str):
                module, _, name = target.rpartition(".")
                target = __import__("pkgutil").resolve_name(module)
            self._watch(target, name)

        _precede(vars(mock)["_patch"], "get_original", patching)
        _precede(pytest.MonkeyPatch, "setattr", monkeypatching)

    def _hook_seeding(self) -> None:
        def seeding(*_: object, **__: object) -> None:
            self._seeds["random"] = lambda: ("setstate", random.getstate())

        _precede(random, "seed", seeding)
        _precede(random, "setstate", seeding)
        if "numpy" in sys.modules:
            numpy_random = __import__("numpy.random").random

            def seeding_numpy(*_: object, **__: object) -> None:
                self._seeds["numpy.random"] = lambda: ("set_state", numpy_random.get_state())

            _precede(numpy_random, "seed", seeding_numpy)


def _precede(owner: object, name: str, notice: Callable[..., None]) -> None:
    """Have `notice` called, with the same arguments, before each call of a function."""
    function = getattr(owner, name)

    @functools.wraps(function)
    def noticed(*arguments: Any, **keywords: Any) -> Any:
        notice(*arguments, **keywords)
        return function(*arguments, **keywords)

    setattr(owner, name, noticed)
