"""The tree by which a package's cases are scored, under the legacy rules and under those of 2025-09."""

from __future__ import annotations

import math

from msgspec.structs import replace

from judge.errors import InputError
from judge.formats.icpc.data_folder import DataFolder
from judge.formats.icpc.settings import DraftScoring, Metadata, as_words
from judge.formats.shapes import number_from
from judge.model.case import Draft
from judge.model.groups import Combine, Group, VerdictRule
from judge.model.program import Program

LEGACY_KEYS = {"on_reject", "grader_flags", "accept_score", "reject_score", "range"}
COMBINE_FLAGS: dict[str, Combine] = {"sum": "sum", "avg": "mean", "min": "min", "max": "max"}
VERDICT_FLAGS: dict[str, VerdictRule] = {"worst_error": "worst", "first_error": "first", "always_accept": "accept"}


def follows_legacy_rules(top: DataFolder, metadata: Metadata) -> bool:
    """Packages that carry a draft's name may still use them."""
    return metadata.legacy or any(LEGACY_KEYS & (folder.own or {}).keys() for folder in top.folders())


def legacy_tree(folder: DataFolder, metadata: Metadata, grader: Program | None) -> Group:
    """Every folder is a group. Raises InputError if its settings cannot be honoured."""
    settings, flags = folder.settings, as_words(folder.settings.grader_flags)
    is_custom, is_scoring = settings.grading == "custom", "scoring" in metadata.traits
    if is_custom and not grader:
        raise InputError(f"{folder.path}: asks for custom grading, but the package has no grader that can be run")
    ignores_sample = "ignore_sample" in flags and not folder.name and not is_custom

    def as_member(member: DataFolder | Draft) -> Group | str:
        if isinstance(member, Draft):
            return member.name
        inner = legacy_tree(member, metadata, grader)
        return replace(inner, scored=False, decisive=False) if ignores_sample and member.name == "sample" else inner

    group = Group(
        name=folder.name,
        members=tuple(map(as_member, folder.members)),
        combine="min",
        stop_at_failure=settings.on_reject == "break",
        verdict=next((VERDICT_FLAGS[flag] for flag in reversed(flags) if flag in VERDICT_FLAGS), "worst"),
        accept_if_any="accept_if_any_accepted" in flags,
        grader=replace(grader, args=flags) if is_custom and grader else None,
        own_points="ignored",
        public=folder.name.count("/") <= (1 if is_scoring else 0),  # subtasks are announced; other folders are not
    )
    if not is_scoring:
        return group
    has_own_scores = "score" in metadata.traits or (not metadata.legacy and "custom" in metadata.traits)
    try:
        most = number_from(as_words(settings.range)[1])
    except (ValueError, IndexError):
        raise InputError(f"{folder.path}: range must be two numbers; got {settings.range!r}") from None
    return replace(
        group,
        combine=next((COMBINE_FLAGS[flag] for flag in reversed(flags) if flag in COMBINE_FLAGS), "sum"),
        case_points=settings.accept_score,
        failed_points=settings.reject_score,
        best=most if has_own_scores or is_custom else None,
        own_points="any" if has_own_scores else "ignored",
        void_if_rejected=not folder.name,
    )


def modern_tree(top: DataFolder, metadata: Metadata) -> Group:
    """Only `secret` and the folders directly inside it can be groups. Raises InputError as `legacy_tree` does."""
    parts = [member for member in top.members if isinstance(member, DataFolder)]
    if "scoring" in metadata.traits:
        return Group(
            name="", members=tuple(_sample(part) if part.name == "sample" else _scored(part) for part in parts)
        )
    groups = tuple(
        Group(name=part.name, members=_names(part), combine="min", stop_at_failure=True, own_points="ignored")
        for part in parts
    )
    return Group(name="", members=groups, combine="min", stop_at_failure=True)


def _names(folder: DataFolder) -> tuple[str, ...]:
    return tuple(sorted(draft.name for draft in folder.drafts()))


def _sample(folder: DataFolder) -> Group:
    return Group(
        name=folder.name, members=_names(folder), scored=False, decisive=False, case_points=0, own_points="ignored"
    )


def _scored(folder: DataFolder) -> Group:
    settings, is_secret = folder.settings, folder.name == "secret"
    draft = settings.scoring or DraftScoring()
    given = draft.score if settings.max_score is None else settings.max_score
    if given is None:
        given = 100.0 if is_secret else "unbounded"
    most = math.inf if given == "unbounded" else given
    aggregation = settings.score_aggregation or draft.aggregation or ("sum" if is_secret else "pass-fail")
    if aggregation == "pass-fail" and most == math.inf:
        raise InputError(f"{folder.path}: a pass-fail group needs a max_score")
    group = Group(
        name=folder.name,
        members=_names(folder),
        combine="sum" if aggregation == "sum" else "min",
        stop_at_failure=aggregation != "sum",
        requires=as_words(settings.require_pass or draft.require_pass),
        best=most,
        own_points="forbidden" if aggregation == "pass-fail" else "required" if most == math.inf else "bounded",
    )
    inner = [member for member in folder.members if isinstance(member, DataFolder)]
    if is_secret and any(member.own is not None for member in inner):
        if len(inner) < len(folder.members):
            raise InputError(f"{folder.path}: holds both groups and cases")
        if aggregation == "pass-fail":
            return replace(group, case_points=most, own_points="ignored")
        return replace(group, members=tuple(map(_scored, inner)))
    return replace(group, case_points=most / max(1, len(group.members)) if aggregation == "sum" else most)
