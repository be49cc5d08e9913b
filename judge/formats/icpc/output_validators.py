"""How a package's outputs are judged: by the default validator and its flags, or by its own."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError, suggestion
from judge.formats.icpc import sources
from judge.formats.icpc.settings import Flags, Metadata, as_words, flags_by_name, names_of
from judge.model.checking import CheckerProgram, Checking, Comparison
from judge.model.program import Language
from judge.model.units import parse_tolerance

_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def default_validator(flags: tuple[str, ...], *, legacy: bool) -> Comparison:
    """The format's own comparison under these flags. Raises ValueError for one that it does not take."""
    tolerances: dict[str, float] = {}
    pending = iter(flags)
    for flag in pending:
        if flag in _TOLERANCES:
            if not legacy and tolerances.keys() & set(_TOLERANCES[flag]):
                raise ValueError(f"{flag} sets a tolerance that is set already")
            tolerances |= dict.fromkeys(_TOLERANCES[flag], parse_tolerance(next(pending, "")))
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            raise ValueError(f"the default validator has no flag {flag!r}")
    return Comparison(
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
        icpc_numbers=True,
        ignore_case="case_sensitive" not in flags,
        same_spacing="space_change_sensitive" in flags,
    )


class OutputValidators:
    """A package's own, if it has any. Raises InputError if they cannot do what problem.yaml calls for."""

    def __init__(self, root: Path, metadata: Metadata, languages: Sequence[Language]) -> None:
        self.metadata = metadata
        self.programs = [sources.tool(path, metadata, languages) for path in _locations(root, metadata)]
        for program in self.programs:
            if program.defect:
                raise InputError(f"{program.path}: this output validator cannot be run: {program.defect}")
        if not self.programs and metadata.traits & {"custom", "interactive", "multi-pass"}:
            raise InputError(f"{root}: problem.yaml calls for an output validator, but there is none")
        if len(self.programs) > 1 and metadata.traits & {"interactive", "multi-pass"}:
            raise InputError(f"{root}: an interactive or multi-pass problem can have only one output validator")

    def checking(self, given: Flags, where: Path) -> Checking:
        """How a case with these flags is judged. `where` is named if they are wrong."""
        try:
            return self._checking(flags_by_name(given))
        except ValueError as error:
            raise InputError(f"{where}: output validator flags: {error}") from None

    def _checking(self, flags: dict[str | None, tuple[str, ...]]) -> Checking:
        metadata, shared = self.metadata, as_words(self.metadata.validator_flags)
        if not self.programs:
            own = tuple(flag for some in flags.values() for flag in some)
            return Checking(checkers=(default_validator(shared + own, legacy=metadata.legacy),))
        by_name = {name: program for program in self.programs for name in names_of(program)}
        if metadata.legacy and len(lone := flags.get(None, ())) == 1 and lone[0] in by_name:
            flags = {lone[0]: ()}  # the legacy format lets a plain string name the validator
        checkers = []
        for name, own in flags.items():
            if name is not None and name not in by_name:
                raise ValueError(f"there is no output validator {name!r}; {suggestion(name, by_name)}")
            for program in self.programs if name is None else [by_name[name]]:
                checkers.append(CheckerProgram(program=replace(program, args=shared + own), protocol="icpc"))
        passes = metadata.limits.validation_passes if "multi-pass" in metadata.traits else 1
        if "interactive" in metadata.traits:
            return Checking(checkers=(), interactor=checkers[0], passes=passes)
        return Checking(checkers=tuple(checkers), passes=passes)


def _locations(root: Path, metadata: Metadata) -> list[Path]:
    if metadata.legacy and "custom" not in metadata.traits:
        return []
    inside = sources.members(root / "output_validator")
    if len(inside) == 1 and inside[0].is_dir():  # as problemtools lays it out
        return inside
    return [root / "output_validator"] if inside else sources.members(root / "output_validators")
