"""Loading a package as it is. What cannot be honoured is refused, or noted where no verdict depends on it."""

from __future__ import annotations

import functools
import os
import re
from pathlib import Path

from judge.errors import InputError
from judge.formats import folder
from judge.formats.icpc import data, promises, sources
from judge.formats.icpc.settings import Metadata, PackageLimits, read_metadata, words
from judge.model import (
    MIB,
    OWN_LIMITS,
    Checker,
    CheckerProgram,
    Comparison,
    Language,
    Limits,
    Problem,
    Program,
    TimeRule,
)
from judge.model.units import parse_time, parse_tolerance

KNOWN_TRAITS = {"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def load(path: Path, languages: tuple[Language, ...]) -> Problem:
    """A package's folder; or a zip, of a package or of bare cases."""
    if path.is_dir():
        return _load(path, Path(os.path.abspath(path)).name, languages)
    if path.suffix.lower() not in (".zip", ".kpp"):
        raise InputError(f"{path}: is a file, but PROBLEM must be a name in judge.yaml, a folder or a zip")
    from judge.formats.icpc.unzip import unpacked

    root = unpacked(path)
    problem = _load(root, path.stem, languages) if folder.is_package(root) else folder.load(root, languages)
    return problem._replace(name=path.stem, private=(*problem.private, path))


def default_validator(flags: tuple[str, ...], legacy: bool) -> Comparison:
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
        "tokens",
        tolerances.get("absolute"),
        tolerances.get("relative"),
        icpc_numbers=True,
        ignore_case="case_sensitive" not in flags,
        same_spacing="space_change_sensitive" in flags,
    )


def _load(root: Path, name: str, languages: tuple[Language, ...]) -> Problem:
    metadata = read_metadata(root / "problem.yaml")
    limits = metadata.limits or PackageLimits()
    if unknown := sorted(metadata.traits - KNOWN_TRAITS):
        raise InputError(f"{root / 'problem.yaml'}: {unknown[0]} problems are not supported")
    if (root / "static_validator").exists():
        raise InputError(f"{root / 'static_validator'}: static validators are not supported")

    def tools(*folders: str) -> list[Program]:
        return [sources.tool(path, metadata, languages) for name in folders for path in sources.members(root / name)]

    judges = _output_validators(root, metadata, languages, tools("output_validators"))
    if judges and not metadata.legacy:
        metadata.validation = " ".join([*metadata.traits, "custom"])
    traits = metadata.traits
    passes = limits.validation_passes if "multi-pass" in traits else 1

    @functools.cache
    def checkers(flags: tuple[str, ...]) -> tuple[Checker, ...]:
        flags = (*words(metadata.validator_flags), *flags)
        if not judges:
            return (default_validator(flags, metadata.legacy),)
        return tuple(
            CheckerProgram(one._replace(args=flags), "icpc", "interactive" in traits, passes) for one in judges
        )

    def checkers_for(flags: tuple[str, ...], where: Path) -> tuple[Checker, ...]:
        try:
            return checkers(flags)
        except ValueError as error:
            raise InputError(f"{where}: output validator flags: {error}") from None

    validators = tools("input_validators", "input_format_validators")
    reader = data.DataReader(root, metadata, [program for program in validators if not program.defect], checkers_for)
    top = reader.folder()
    legacy = data.follows_legacy_rules(top, metadata)
    grader = next((program for program in tools("graders") if not program.defect), None)
    allowed = words(metadata.languages)
    time_limit_s = limits.time_limit or _time_limit_beside(root)
    problem = Problem(
        name,
        root / "data",
        tuple(top.cases()),
        languages,
        Limits(
            time_limit_s or 2.0,
            int(limits.memory * MIB),
            int(limits.output * MIB),
            int(limits.output * MIB) * metadata.allow_file_writing,
        ),
        OWN_LIMITS._replace(time_s=limits.validation_time, memory=int(limits.validation_memory * MIB)),
        checkers_for((), root / "problem.yaml"),
        included=sources.included(root, metadata),
        allowed_languages=None
        if allowed in ((), ("all",))
        else frozenset(n for code in allowed for n in sources.our_names(code)),
        code_limit=int(limits.code * 1024) if limits.code else None,
        probes=tuple(reader.probes()),
        weighted="scoring" in traits,
        minimise=(metadata.grading or metadata.scoring or {}).get("objective") == "min",
        scoring=data.legacy_tree(top, metadata, grader) if legacy else data.modern_tree(top, metadata),
        private=(root,),
    )
    solutions, basis, notes = promises.read(root, metadata, problem, legacy)
    notes += [
        f"the input validator {one.name} is not run: its language is not supported" for one in validators if one.defect
    ]
    if problem.minimise:
        notes.append("in this problem a lower score is better")
    factors = limits.time_multipliers.ac_to_time_limit, limits.time_multipliers.time_limit_to_tle
    if metadata.legacy:
        factors = limits.time_multiplier, limits.time_safety_margin
    time_rule = TimeRule(*factors, limits.time_resolution, derive=not time_limit_s, basis=tuple(basis))
    return problem._replace(solutions=tuple(solutions), time_rule=time_rule, notes=tuple(notes))


def _output_validators(
    root: Path, metadata: Metadata, languages: tuple[Language, ...], listed: list[Program]
) -> list[Program]:
    if metadata.legacy and "custom" not in metadata.traits:
        return []
    single = root / "output_validator"
    if len(inside := sources.members(single)) == 1 and inside[0].is_dir():  # as problemtools lays it out
        single = inside[0]
    found = [sources.tool(single, metadata, languages)] if sources.members(single) else listed
    for program in found:
        if program.defect:
            raise InputError(f"{program.path}: this output validator cannot be run: {program.defect}")
    if not found and metadata.traits & {"custom", "interactive", "multi-pass"}:
        raise InputError(f"{root}: problem.yaml calls for an output validator, but there is none")
    if len(found) > 1 and "interactive" in metadata.traits:
        raise InputError(f"{root}: an interactive problem can have only one output validator")
    return found


def _time_limit_beside(root: Path) -> float | None:
    """Not in the format, but many packages carry one of these."""
    for name, pattern in (
        (".timelimit", r"\S+"),
        ("domjudge-problem.ini", r"(?m)(?<=^timelimit)\s*=\s*['\"]?([\d.]+)"),
    ):
        path = root / name
        if path.is_file() and (match := re.search(pattern, path.read_text("utf-8-sig", "replace"))):
            try:
                return parse_time(match[match.lastindex or 0])
            except ValueError as error:
                raise InputError(f"{path}: {error}") from None
    return None
