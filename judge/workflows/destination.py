"""The file that a command writes its output to. It never takes the place of anything that people made."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from judge.errors import InputError
from judge.files import cache, content, paths, storage
from judge.files.content import File
from judge.files.paths import AnyPath
from judge.languages import FOR_OWN_PROGRAMS
from judge.languages.conventions import language_of
from judge.model.problem import Problem

PRECIOUS_SUFFIXES = frozenset(
    {".zip", ".kpp", ".yaml", ".yml", ".in", ".ans", ".h", ".hpp", ".sqlite", ".db", ".ipynb"}
)
"""Like source files, these are never replaced, wherever they lie."""


class Destination(Struct, frozen=True, kw_only=True):
    """A path given with `-o`, and the kind of output, such as "report", that is to go there."""

    path: Path
    kind: str

    def check(self, problems: Sequence[Problem], inputs: Sequence[AnyPath] = ()) -> None:
        """Raise InputError if it cannot be written, or is a file that the problems or `inputs` take in.

        Call it before the work, which may be long. An earlier output of the same kind may be replaced.
        """
        if self._is_stream:
            return
        folder = self.path.parent
        if os.path.isdir(self.path):
            raise InputError(f"{self.path}: is a folder")
        if not os.path.isdir(folder):
            raise InputError(f"{self.path}: there is no folder {folder}")
        if not os.access(self.path if os.path.exists(self.path) else folder, os.W_OK):
            raise InputError(f"{self.path}: cannot be written")
        is_input = os.path.realpath(self.path) in paths.real_paths(inputs)
        if is_input or (os.path.exists(self.path) and self._is_precious(problems, inputs) and not self._is_ours()):
            raise InputError(f"{self.path}: is an input, a submission or a problem's file; write to another name")

    def write(self, chunks: Iterable[bytes]) -> None:
        """Make or replace the file at one stroke, and remember it as the judge's own."""
        if self._is_stream:
            with open(self.path, "ab") as stream:
                stream.writelines(chunks)
            return
        with storage.replacing(Path(os.path.realpath(self.path))) as partial, open(partial, "wb") as file:
            file.writelines(chunks)
        storage.write_file(self._mark(), content.digest(File(self.path)).encode())

    @property
    def _is_stream(self) -> bool:
        """A pipe or a device, which a rename would replace."""
        is_special = os.path.exists(self.path) and not (os.path.isfile(self.path) or os.path.isdir(self.path))
        return is_special or str(self.path).startswith(("/dev/std", "/dev/fd/"))

    def _is_precious(self, problems: Sequence[Problem], inputs: Sequence[AnyPath]) -> bool:
        places = set(paths.real_paths(inputs))
        for problem in problems:
            places |= problem.own_paths() | paths.real_paths([*problem.admission.library, *problem.case_files()])
        if paths.is_within_any(self.path, places):
            return True
        real = Path(os.path.realpath(self.path))
        languages = [*FOR_OWN_PROGRAMS, *(one for problem in problems for one in problem.admission.languages)]
        is_named_so = real.suffix.lower() in PRECIOUS_SUFFIXES or language_of(real.name, languages) is not None
        return is_named_so and real.stat().st_size > 0

    def _mark(self) -> Path:
        return cache.place("written", content.key(os.path.realpath(self.path), self.kind))

    def _is_ours(self) -> bool:
        return self._mark().exists() and self._mark().read_bytes() == content.digest(File(self.path)).encode()
