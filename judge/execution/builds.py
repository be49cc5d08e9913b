"""What one client has learnt of toolchains and builds, so that its workers do neither twice."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from judge.errors import CompileError
from judge.files import content
from judge.languages import building, conventions_of
from judge.languages.building import RunOnce
from judge.languages.toolchain import Built, Toolchain
from judge.model.program import Language, Program

REMEMBERED = 256
Value = TypeVar("Value")


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.values: list[Any] = []


class Memo:
    """Works each value out once, in whichever thread asks first. Only the most recently used are kept."""

    def __init__(self) -> None:
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """The value for this key. If `work_out` raises, nothing is remembered."""
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > REMEMBERED:
                self._slots.popitem(last=False)
        with slot.lock:
            if not slot.values:
                slot.values.append(work_out())
            value: Value = slot.values[0]
            return value


class Builds:
    """Shared by the workers that serve one client. A new client checks toolchains and cached builds afresh."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._by_language, self._by_program = Memo(), Memo()

    def toolchain(self, language: Language) -> Toolchain:
        """Raises JudgeError if it is missing."""
        return self.once(("toolchain", language), lambda: conventions_of(language).find_toolchain(language))

    def installed(self, language: Language, packages: tuple[str, ...]) -> str:
        """A key that changes with the language's row, its toolchain and these packages."""

        def work_out() -> str:
            return content.key(language, conventions_of(language).installed(self.toolchain(language), packages))

        return self.once(("installed", language, packages), work_out)

    def installed_for(self, program: Program) -> str:
        """As `installed`, for a program's language and the packages that it asks for."""
        return self.installed(program.language, conventions_of(program.language).packages(program))

    def once(self, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """Remember some other fact about a language."""
        return self._by_language.get(key, work_out)

    def build(self, program: Program, run: RunOnce) -> Built:
        """Raises CompileError, or JudgeError."""
        if program.defect:
            raise CompileError(program.defect)

        def work_out() -> Built | CompileError:
            try:
                return building.build(program, self.toolchain(program.language), self.folder, run)
            except CompileError as error:
                return type(error)(conventions_of(program.language).reworded(program, str(error)))

        outcome = self._by_program.get((program.digest, program.language), work_out)
        if isinstance(outcome, CompileError):
            raise type(outcome)(str(outcome))
        return outcome
