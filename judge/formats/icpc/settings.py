"""A package's YAML files. Keys that do not bear on judging are passed over."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from judge.errors import InputError
from judge.formats import shapes, yaml_file
from judge.model.program import Program

Shape = TypeVar("Shape")
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Words = str | list[str] | None
Flags = Words | dict[str, Words]
"""For every validator; or by a validator's name; or a mapping with the keys `name` and `flags`."""
Aggregation = Literal["pass-fail", "sum", "min"]
VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")


class Multipliers(Struct, frozen=True, kw_only=True):
    """`limits.time_multipliers` in problem.yaml."""

    ac_to_time_limit: Positive = 2.0
    time_limit_to_tle: Positive = 1.5


class PackageLimits(Struct, frozen=True, kw_only=True):
    """`limits` in problem.yaml: seconds, MiB, and KiB for the code."""

    time_limit: Positive | None = None
    time_resolution: Positive = 1.0
    time_multipliers: Multipliers = field(default_factory=Multipliers)
    time_multiplier: Positive = 5.0
    time_safety_margin: Positive = 2.0
    memory: Positive = 2048
    output: Positive = 8
    code: Positive | None = None
    validation_time: Positive = 60
    validation_memory: Positive = 2048
    validation_passes: Annotated[int, Meta(ge=1, le=10_000)] = 2


class Metadata(Struct, frozen=True, kw_only=True):
    """problem.yaml"""

    problem_format_version: str = "legacy"
    type: Words = None
    validation: str | dict[str, bool] | None = None
    validator_flags: Words = None
    limits: PackageLimits = field(default_factory=PackageLimits)
    grading: dict[str, Any] | None = None
    scoring: dict[str, Any] | None = None
    languages: Words = None
    allow_file_writing: bool = False
    constants: dict[str, str | dict[str, str]] | None = None

    @property
    def legacy(self) -> bool:
        """Whether it declares the legacy format."""
        return self.problem_format_version.startswith("legacy")

    @property
    def traits(self) -> set[str]:
        """Such as scoring, interactive, multi-pass, custom and score."""
        validation = self.validation
        if isinstance(validation, dict):  # as in early drafts
            validation = " ".join(name for name, wanted in validation.items() if wanted)
        return {word for part in (*as_words(self.type), *as_words(validation)) for word in part.split()}

    def with_constants(self, source: bytes) -> bytes:
        """A file with each {{constant}} filled in."""

        def value(match: re.Match[bytes]) -> bytes:
            constant = (self.constants or {}).get(match[1].decode())
            variants = constant if isinstance(constant, dict) else {"value": constant}
            found = variants.get((match[2] or b"value").decode())
            return match[0] if found is None else found.encode()

        return re.sub(rb"\{\{(\w+)(?:\.(\w+))?\}\}", value, source) if self.constants else source


class DraftScoring(Struct, frozen=True, kw_only=True):
    """`scoring` in a group's file, as drafts of the format had it."""

    score: float | Literal["unbounded"] | None = None
    aggregation: Aggregation | None = None
    require_pass: Words = None


class GroupSettings(Struct, frozen=True, kw_only=True):
    """testdata.yaml, test_group.yaml, or a case's own file."""

    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: Words = None
    accept_score: float = 1.0
    reject_score: float = 0.0
    range: Words = "-inf +inf"
    max_score: float | Literal["unbounded"] | None = None
    score_aggregation: Aggregation | None = None
    require_pass: Words = None
    scoring: DraftScoring | None = None
    args: Words = None
    input_validator_flags: Flags = None
    input_validator_args: Flags = None
    output_validator_flags: Flags = None
    output_validator_args: Flags = None
    full_feedback: bool | None = None
    description: str | None = None
    hint: str | None = None


def as_words(given: Words) -> tuple[str, ...]:
    """A list as it is, and a string split at blanks."""
    return tuple(given) if isinstance(given, list) else tuple((given or "").split())


def flags_by_name(given: Flags) -> dict[str | None, tuple[str, ...]]:
    """The arguments for each validator that is named; those under None are for all."""
    if not isinstance(given, dict):
        return {None: as_words(given)}
    if given.keys() <= {"name", "flags"}:
        return {" ".join(as_words(given.get("name"))) or None: as_words(given.get("flags"))}
    return {name: as_words(flags) for name, flags in given.items()}


def names_of(validator: Program) -> tuple[str, str]:
    """What a package may call it."""
    return validator.name, Path(validator.name).stem


def typed(mapping: dict[str, Any], shape: type[Shape], path: Path) -> Shape:
    """What the file at `path` says, in this shape. An empty value is as good as none. Raises InputError."""
    try:
        return shapes.fitted(_without_nulls(mapping), shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {str(error).replace('$.', '')}") from None


def _without_nulls(mapping: dict[str, Any]) -> dict[str, Any]:
    return {
        key: {inner: one for inner, one in value.items() if one is not None} if isinstance(value, dict) else value
        for key, value in mapping.items()
        if value is not None
    }


def read_metadata(path: Path) -> Metadata:
    """The defaults, if there is no such file. Raises InputError."""
    metadata = typed(yaml_file.read_mapping(path) if path.exists() else {}, Metadata, path)
    if (version := metadata.problem_format_version) not in VERSIONS:
        raise InputError(f"{path}: format {version} is not supported; these are: {', '.join(VERSIONS)}")
    return metadata
