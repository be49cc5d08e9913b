"""A package's `data` folder: its cases, and the tree by which they are scored."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from judge.errors import InputError
from judge.files.content import File
from judge.formats import yaml_file
from judge.formats.icpc.settings import DraftScoring, GroupSettings, Metadata, typed, words
from judge.formats.icpc.sources import files_of, members
from judge.model import Case, Checker, Group, Probe, Program, Validator

GROUP_FILES = ("test_group.yaml", "testdata.yaml")
LEGACY_KEYS = {"on_reject", "grader_flags", "accept_score", "reject_score", "range"}
NOT_INHERITED = {"max_score", "score_aggregation", "require_pass", "scoring"}
MAX_DEPTH = 20
Combine = Literal["sum", "mean", "min", "max"]
COMBINE_FLAGS: dict[str, Combine] = {"sum": "sum", "avg": "mean", "min": "min", "max": "max"}
VERDICT_FLAGS: dict[str, Literal["first", "worst", "accept"]] = {
    "worst_error": "worst",
    "first_error": "first",
    "always_accept": "accept",
}


class Folder(NamedTuple):
    name: str
    path: Path
    own: dict[str, Any] | None
    """Its group file, if it has one."""
    settings: GroupSettings
    members: list[Folder | Case]

    def cases(self) -> Iterator[Case]:
        for member in self.members:
            yield from [member] if isinstance(member, Case) else member.cases()

    def folders(self) -> Iterator[Folder]:
        yield self
        for member in self.members:
            yield from () if isinstance(member, Case) else member.folders()


class DataReader(NamedTuple):
    root: Path
    metadata: Metadata
    validators: list[Program]
    checkers_for: Callable[[tuple[str, ...], Path], tuple[Checker, ...]]

    def folder(self, name: str = "", inherited: dict[str, Any] | None = None) -> Folder:
        path = self.root / "data" / name
        if name.count("/") > MAX_DEPTH:
            raise InputError(f"{path}: is more than {MAX_DEPTH} folders deep")
        file = next((path / file for file in GROUP_FILES if (path / file).is_file()), None)
        own = self._read(file) if file else None
        merged = {key: value for key, value in (inherited or {}).items() if key not in NOT_INHERITED} | (own or {})
        settings = typed(merged, GroupSettings, file or path)
        found: list[Folder | Case] = []
        for member in sorted(members(path), key=lambda member: member.name.removesuffix(".in")):
            inner = f"{name}/{member.name}".lstrip("/")
            if member.is_dir() and member.suffix != ".files" and (name or member.name in ("sample", "secret")):
                found.append(self.folder(inner, merged))
            elif member.suffix == ".in" and name:
                found.append(self._case(inner.removesuffix(".in"), member, merged, settings))
        return Folder(name, path, own, settings, found)

    def _read(self, path: Path) -> dict[str, Any]:
        return yaml_file.read_mapping(path, self.metadata.with_constants)

    def _case(self, name: str, given: Path, merged: dict[str, Any], settings: GroupSettings) -> Case:
        if not given.is_file():
            raise InputError(f"{given}: is a broken link")
        if (own := given.with_suffix(".yaml")).is_file():
            settings = typed(merged | self._read(own), GroupSettings, own)
        answer, files = given.with_suffix(".ans"), given.with_suffix(".files")
        for_input = settings.input_validator_args or settings.input_validator_flags

        def validator(program: Program) -> Validator:
            args = for_input
            if isinstance(args, dict):
                args = args.get(program.name, args.get(Path(program.name).stem))
            return Validator(program._replace(args=words(args)), 42)

        return Case(
            name,
            name.rpartition("/")[0],
            File(given),
            File(answer) if answer.is_file() else None,
            hidden=not (name.startswith("sample/") if settings.full_feedback is None else settings.full_feedback),
            checkers=self.checkers_for(words(settings.output_validator_args or settings.output_validator_flags), given),
            validators=tuple(map(validator, self.validators)),
            args=words(settings.args),
            files=tuple(files_of(files, Metadata()).items()) if files.is_dir() else (),
        )

    def probes(self) -> Iterator[Probe]:
        for name in ("invalid_input", "invalid_inputs"):
            yield from (Probe(case, None, False) for case in self.folder(name).cases())
        for name in ("invalid_output", "invalid_outputs", "valid_output"):
            for case in self.folder(name).cases():
                if (output := self.root / "data" / f"{case.name}.out").is_file():
                    yield Probe(case, File(output), name == "valid_output")


def follows_legacy_rules(top: Folder, metadata: Metadata) -> bool:
    """Packages that carry a draft's name may still use them."""
    return metadata.legacy or any(LEGACY_KEYS & (folder.own or {}).keys() for folder in top.folders())


def legacy_tree(folder: Folder, metadata: Metadata, grader: Program | None, ignored: bool = False) -> Group:
    settings, flags = folder.settings, words(folder.settings.grader_flags)
    custom = settings.grading == "custom"
    if custom and not grader:
        raise InputError(f"{folder.path}: asks for custom grading, but the package has no grader that can be run")
    ignores_sample = "ignore_sample" in flags and not folder.name and not custom
    group = Group(
        folder.name,
        tuple(
            member.name
            if isinstance(member, Case)
            else legacy_tree(member, metadata, grader, ignores_sample and member.name == "sample")
            for member in folder.members
        ),
        "min",
        stop_at_failure=settings.on_reject == "break",
        verdict=next((VERDICT_FLAGS[flag] for flag in reversed(flags) if flag in VERDICT_FLAGS), "worst"),
        accept_if_any="accept_if_any_accepted" in flags,
        scored=not ignored,
        decisive=not ignored,
        grader=grader._replace(args=flags) if custom and grader else None,
        own_points="ignored",
    )
    if "scoring" not in metadata.traits:
        return group
    own_scores = "score" in metadata.traits or (not metadata.legacy and "custom" in metadata.traits)
    try:
        most = float(words(settings.range)[1])
    except (ValueError, IndexError):
        raise InputError(f"{folder.path}: range must be two numbers; got {settings.range!r}") from None
    return group._replace(
        combine=next((COMBINE_FLAGS[flag] for flag in reversed(flags) if flag in COMBINE_FLAGS), "sum"),
        case_points=settings.accept_score,
        failed_points=settings.reject_score,
        best=most if own_scores or custom else None,
        own_points="any" if own_scores else "ignored",
    )


def modern_tree(top: Folder, metadata: Metadata) -> Group:
    parts = [member for member in top.members if isinstance(member, Folder)]
    if "scoring" not in metadata.traits:
        groups = (Group(part.name, _names(part), "min", stop_at_failure=True, own_points="ignored") for part in parts)
        return Group("", tuple(groups), "min", stop_at_failure=True)
    sample = Group("sample", (), scored=False, decisive=False, case_points=0, own_points="ignored")
    return Group("", tuple(sample._replace(members=_names(p)) if p.name == "sample" else _scored(p) for p in parts))


def _names(folder: Folder) -> tuple[str, ...]:
    return tuple(sorted(case.name for case in folder.cases()))


def _scored(folder: Folder) -> Group:
    settings, is_secret = folder.settings, folder.name == "secret"
    draft = settings.scoring or DraftScoring()
    given = next(
        (score for score in (settings.max_score, draft.score) if score is not None),
        100 if is_secret else "unbounded",
    )
    most = math.inf if given == "unbounded" else float(given)
    aggregation = settings.score_aggregation or draft.aggregation or ("sum" if is_secret else "pass-fail")
    if aggregation == "pass-fail" and most == math.inf:
        raise InputError(f"{folder.path}: a pass-fail group needs a max_score")
    group = Group(
        folder.name,
        _names(folder),
        "sum" if aggregation == "sum" else "min",
        stop_at_failure=aggregation != "sum",
        requires=words(settings.require_pass or draft.require_pass),
        best=most,
        own_points="forbidden" if aggregation == "pass-fail" else "required" if most == math.inf else "bounded",
    )
    inner = [member for member in folder.members if isinstance(member, Folder)]
    if is_secret and any(member.own is not None for member in inner):
        if len(inner) < len(folder.members):
            raise InputError(f"{folder.path}: holds both groups and cases")
        if aggregation == "pass-fail":
            return group._replace(case_points=most, own_points="ignored")
        return group._replace(members=tuple(map(_scored, inner)))
    return group._replace(case_points=most / max(1, len(group.members)) if aggregation == "sum" else most)
