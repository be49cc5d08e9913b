"""Loading a package as it is. What cannot be honoured is refused, or noted where no verdict depends on it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.errors import InputError
from judge.formats import yaml_file
from judge.formats.icpc import group_rules, promises, sources
from judge.formats.icpc.data_folder import DataReader
from judge.formats.icpc.output_validators import OutputValidators
from judge.formats.icpc.settings import Metadata, as_words, read_metadata
from judge.model.groups import Scoring
from judge.model.problem import Admission, Demands, Home, Problem, TimeRule
from judge.model.program import Language, Program
from judge.model.run import OWN_LIMITS, Limits
from judge.model.units import MIB, counted, parse_time

KNOWN_TRAITS = {"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
TIME_LIMIT_FILES = {".timelimit": r"(\S+)", "domjudge-problem.ini": r"(?m)^timelimit\s*=\s*['\"]?([\d.]+)"}
"""They are not in the format, but many packages carry one."""


def load(root: Path, languages: tuple[Language, ...]) -> Problem:
    """The problem in a package's folder. Raises InputError."""
    metadata = read_metadata(root / "problem.yaml")
    _refuse_unsupported(root, metadata)

    def tools(*folders: str) -> list[Program]:
        return [sources.tool(path, metadata, languages) for name in folders for path in sources.members(root / name)]

    output_validators = OutputValidators(root, metadata, languages)
    if output_validators.programs and not metadata.legacy:
        metadata = replace(metadata, validation=" ".join([*metadata.traits, "custom"]))
    input_validators = tools("input_validators", "input_format_validators")
    reader = DataReader(
        root=root,
        metadata=metadata,
        input_validators=[program for program in input_validators if not program.defect],
        output_validators=output_validators,
    )
    top = reader.folder()
    drafts = tuple(top.drafts())
    secret_cases = sum(draft.name.startswith("secret/") for draft in drafts)
    _require_generated(root, secret_cases)

    legacy = group_rules.follows_legacy_rules(top, metadata)
    grader = next((program for program in tools("graders") if not program.defect), None)
    scoring = Scoring(
        tree=group_rules.legacy_tree(top, metadata, grader) if legacy else group_rules.modern_tree(top, metadata),
        weighted="scoring" in metadata.traits,
        minimise=(metadata.grading or metadata.scoring or {}).get("objective") == "min",
    )
    admission = _admission(root, metadata, languages)
    promised = promises.read(root, metadata, admission, legacy=legacy)
    unchecked = [
        *promised.left_out,
        *(
            f"the input validator {one.name} is not run: its language is not supported"
            for one in input_validators
            if one.defect
        ),
    ]
    limits = metadata.limits
    time_limit_s = limits.time_limit or _time_limit_beside(root)
    output = int(limits.output * MIB)
    return Problem(
        name=os.path.basename(os.path.abspath(root)),
        home=Home(root=root, cases=root / "data", own_files=tuple(_own_files(root)), takes_new_cases=False),
        admission=admission,
        drafts=drafts,
        limits=Limits(
            time_s=time_limit_s or Limits().time_s,
            memory=int(limits.memory * MIB),
            output=output,
            scratch=output if metadata.allow_file_writing else 0,
        ),
        own_limits=replace(OWN_LIMITS, time_s=limits.validation_time, memory=int(limits.validation_memory * MIB)),
        checking=output_validators.checking(None, root / "problem.yaml"),
        scoring=scoring,
        solutions=tuple(promised.solutions),
        time_rule=replace(_time_rule(metadata), derive=not time_limit_s, basis=tuple(promised.time_basis)),
        demands=Demands(
            examples=tuple(reader.examples()),
            groups_share_cases=True,
            answers_are_outputs=False,
            limits_fit_this_machine=False,
            verdicts_follow_scoring=True,
            missing=() if secret_cases else (f"{root / 'data/secret'}: has no cases",),
            unchecked=tuple(unchecked),
        ),
        notes=(*unchecked, *(["in this problem a lower score is better"] if scoring.minimise else [])),
    )


def _refuse_unsupported(root: Path, metadata: Metadata) -> None:
    if unknown := sorted(metadata.traits - KNOWN_TRAITS):
        raise InputError(f"{root / 'problem.yaml'}: {unknown[0]} problems are not supported")
    if (root / "static_validator").exists():
        raise InputError(f"{root / 'static_validator'}: static validators are not supported")


def _own_files(root: Path) -> Iterator[Path]:
    """Its parts one by one, so that the package's folder, given as a submission, comes without them."""
    for member in sources.members(root):
        if member.is_dir() or member.suffix in (".yaml", ".ini"):
            yield member


def _require_generated(root: Path, secret_cases: int) -> None:
    """BAPCtools makes a package's data from a plan, and repositories often hold only the plan."""
    plan = root / "generators/generators.yaml"
    if not plan.is_file():
        return
    top = yaml_file.read_mapping(plan).get("data")
    planned = _count_planned(top.get("secret"), depth=0) if isinstance(top, dict) and top.get("secret") else 0
    if secret_cases < planned:
        raise InputError(
            f"{plan}: lists at least {counted(planned, 'secret case')}, but data/secret has {secret_cases};"
            " generate them first, as with: bt generate"
        )


def _count_planned(entry: object, depth: int) -> int:
    """The fewest cases that an entry of the plan stands for."""
    if not isinstance(entry, dict):
        return 1 if entry else 0
    if "data" not in entry:
        return 1 if entry.keys() & {"generate", "copy", "in"} else 0
    if depth > yaml_file.MAX_DEPTH:
        return 0
    listings = entry["data"] if isinstance(entry["data"], list) else [entry["data"]]
    return sum(_count_planned(one, depth + 1) for some in listings if isinstance(some, dict) for one in some.values())


def _admission(root: Path, metadata: Metadata, languages: tuple[Language, ...]) -> Admission:
    codes = as_words(metadata.languages)
    allowed = frozenset(name for code in codes for name in sources.our_names(code))
    return Admission(
        languages=languages,
        included=sources.included(root, metadata),
        allowed_languages=None if codes in ((), ("all",)) else allowed,
        code_limit=int(metadata.limits.code * 1024) if metadata.limits.code else None,
    )


def _time_rule(metadata: Metadata) -> TimeRule:
    limits, modern = metadata.limits, metadata.limits.time_multipliers
    return TimeRule(
        accepted_factor=limits.time_multiplier if metadata.legacy else modern.ac_to_time_limit,
        too_slow_factor=limits.time_safety_margin if metadata.legacy else modern.time_limit_to_tle,
        resolution_s=limits.time_resolution,
    )


def _time_limit_beside(root: Path) -> float | None:
    for name, pattern in TIME_LIMIT_FILES.items():
        path = root / name
        if path.is_file() and (match := re.search(pattern, path.read_text("utf-8-sig", "replace"))):
            try:
                return parse_time(match[1])
            except ValueError as error:
                raise InputError(f"{path}: {error}") from None
    return None
