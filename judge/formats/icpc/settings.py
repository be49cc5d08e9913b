"""A package's YAML files. Keys that do not bear on judging are passed over."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from judge.errors import InputError
from judge.formats import yaml_file

Shape = TypeVar("Shape")
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Word = str | int | float
Words = Word | list[Word] | None
VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")


class Multipliers(Struct):
    ac_to_time_limit: Positive = 2.0
    time_limit_to_tle: Positive = 1.5


class PackageLimits(Struct):
    time_limit: Positive | None = None
    time_resolution: Positive = 1.0
    time_multipliers: Multipliers = msgspec.field(default_factory=Multipliers)
    time_multiplier: Positive = 5.0
    time_safety_margin: Positive = 2.0
    memory: Positive = 2048
    output: Positive = 8
    code: Positive | None = None
    validation_time: Positive = 60
    validation_memory: Positive = 2048
    validation_passes: Annotated[int, Meta(ge=1, le=10_000)] = 2


class Metadata(Struct):
    problem_format_version: str = "legacy"
    type: str | list[str] | None = None
    validation: str | dict[str, bool] | None = None
    validator_flags: Words = None
    limits: PackageLimits | None = None
    grading: dict[str, Any] | None = None
    scoring: dict[str, Any] | None = None
    languages: Words = None
    allow_file_writing: bool = False
    constants: dict[str, Word | dict[str, Word]] | None = None

    @property
    def legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")

    @property
    def traits(self) -> set[str]:
        """Such as scoring, interactive, multi-pass, custom and score."""
        validation = self.validation
        if isinstance(validation, dict):  # as in early drafts
            validation = " ".join(name for name, wanted in validation.items() if wanted)
        return {word for part in (*words(self.type), *words(validation)) for word in part.split()}

    def with_constants(self, source: bytes) -> bytes:
        def value(match: re.Match[bytes]) -> bytes:
            constant = (self.constants or {}).get(match[1].decode())
            variants = constant if isinstance(constant, dict) else {"value": constant}
            found = variants.get((match[2] or b"value").decode())
            return match[0] if found is None else str(found).encode()

        return re.sub(rb"\{\{(\w+)(?:\.(\w+))?\}\}", value, source) if self.constants else source


class DraftScoring(Struct):
    score: float | Literal["unbounded"] | None = None
    aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: Words = None


class GroupSettings(Struct):
    """testdata.yaml, test_group.yaml, or a case's own file."""

    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: Words = None
    accept_score: float = 1.0
    reject_score: float = 0.0
    range: str | list[Word] = "-inf +inf"
    max_score: float | Literal["unbounded"] | None = None
    score_aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: Words = None
    scoring: DraftScoring | None = None
    args: Words = None
    input_validator_flags: Words | dict[str, Words] = None
    input_validator_args: Words | dict[str, Words] = None
    output_validator_flags: Words = None
    output_validator_args: Words = None
    full_feedback: bool | None = None


def words(given: Any) -> tuple[str, ...]:
    return tuple(map(str, given)) if isinstance(given, list) else tuple(str("" if given is None else given).split())


def typed(mapping: dict[str, Any], shape: type[Shape], path: Path) -> Shape:
    try:
        return msgspec.convert({key: value for key, value in mapping.items() if value is not None}, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {str(error).replace('$.', '')}") from None


def read_metadata(path: Path) -> Metadata:
    mapping = yaml_file.read_mapping(path) if path.exists() else {}
    if isinstance(mapping.get("limits"), dict):
        mapping["limits"] = {key: value for key, value in mapping["limits"].items() if value is not None}
    metadata = typed(mapping, Metadata, path)
    if metadata.problem_format_version not in VERSIONS:
        raise InputError(
            f"{path}: format {metadata.problem_format_version} is not supported; these are: {', '.join(VERSIONS)}"
        )
    return metadata
