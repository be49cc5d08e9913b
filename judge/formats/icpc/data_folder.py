"""A package's `data` folder: its groups and their cases."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import CaseError, InputError
from judge.files.content import File
from judge.formats import yaml_file
from judge.formats.case_extras import files_in
from judge.formats.icpc.output_validators import OutputValidators
from judge.formats.icpc.settings import Flags, GroupSettings, Metadata, as_words, flags_by_name, names_of, typed
from judge.formats.icpc.sources import members
from judge.model.case import Draft, Validator
from judge.model.problem import Example
from judge.model.program import Program
from judge.model.run import Invocation

GROUP_FILES = ("test_group.yaml", "testdata.yaml")
NOT_INHERITED = {"max_score", "score_aggregation", "require_pass", "scoring"}
MAX_DEPTH = 20
VALID_STATUS = 42


class DataFolder(Struct, frozen=True, kw_only=True):
    """`data`, or a folder beneath it."""

    name: str
    path: Path
    own: dict[str, Any] | None
    """Its group file, if it has one."""
    settings: GroupSettings
    members: list[DataFolder | Draft]

    def drafts(self) -> Iterator[Draft]:
        """Every case beneath it, in order."""
        for member in self.members:
            if isinstance(member, Draft):
                yield member
            else:
                yield from member.drafts()

    def folders(self) -> Iterator[DataFolder]:
        """Itself, and every folder beneath it."""
        yield self
        for member in self.members:
            if isinstance(member, DataFolder):
                yield from member.folders()


class DataReader(Struct, frozen=True, kw_only=True):
    """Reads one package's data. Its methods raise CaseError."""

    root: Path
    metadata: Metadata
    input_validators: list[Program]
    output_validators: OutputValidators

    def folder(self, name: str = "") -> DataFolder:
        """A folder beneath `data`, which need not exist. Of `data` itself, only `sample` and `secret` are read."""
        try:
            return self._folder(name, {})
        except InputError as error:
            raise CaseError(str(error)) from None

    def examples(self) -> Iterator[Example]:
        """The package's own tests of its validators."""
        for name in ("invalid_input", "invalid_inputs"):
            yield from (Example(draft=draft) for draft in self.folder(name).drafts())
        for name in ("invalid_output", "invalid_outputs", "valid_output"):
            for draft in self.folder(name).drafts():
                if (output := self.root / "data" / f"{draft.name}.out").is_file():
                    yield Example(draft=draft, output=File(output), valid=name == "valid_output")

    def _folder(self, name: str, inherited: dict[str, Any]) -> DataFolder:
        path = self.root / "data" / name
        if name.count("/") > MAX_DEPTH:
            raise InputError(f"{path}: is more than {MAX_DEPTH} folders deep")
        file = next((path / file for file in GROUP_FILES if (path / file).is_file()), None)
        own = yaml_file.read_mapping(file, self.metadata.with_constants) if file else None
        merged = {key: value for key, value in inherited.items() if key not in NOT_INHERITED} | (own or {})
        settings = typed(merged, GroupSettings, file or path)
        found: list[DataFolder | Draft] = []
        for member in sorted(members(path), key=lambda member: member.name.removesuffix(".in")):
            inner = f"{name}/{member.name}".lstrip("/")
            if os.path.isdir(member) and member.suffix != ".files" and (name or member.name in ("sample", "secret")):
                found.append(self._folder(inner, merged))
            elif member.suffix == ".in" and name:
                found.append(self._draft(inner.removesuffix(".in"), member, merged, settings))
        return DataFolder(name=name, path=path, own=own, settings=settings, members=found)

    def _draft(self, name: str, given: Path, merged: dict[str, Any], settings: GroupSettings) -> Draft:
        if not os.path.isfile(given):
            raise InputError(f"{given}: is a broken link")
        if (own := given.with_suffix(".yaml")).is_file():
            settings = typed(merged | yaml_file.read_mapping(own, self.metadata.with_constants), GroupSettings, own)
        answer = given.with_suffix(".ans")
        is_shown = name.startswith("sample/") if settings.full_feedback is None else settings.full_feedback
        return Draft(
            name=name,
            group=name.rpartition("/")[0],
            invocation=Invocation(
                stdin=File(given),
                args=as_words(settings.args),
                files=files_in(str(given.with_suffix(".files"))),
            ),
            answer=File(answer) if os.path.isfile(answer) else None,
            hidden=not is_shown,
            description=settings.description or "",
            hint=settings.hint or "",
            checking=self.output_validators.checking(
                settings.output_validator_args or settings.output_validator_flags, given
            ),
            validators=tuple(self._validators(settings.input_validator_args or settings.input_validator_flags)),
        )

    def _validators(self, given: Flags) -> Iterator[Validator]:
        flags = flags_by_name(given)
        for program in self.input_validators:
            args = next((flags[name] for name in (*names_of(program), None) if name in flags), ())
            yield Validator(program=replace(program, args=args), valid_status=VALID_STATUS)
