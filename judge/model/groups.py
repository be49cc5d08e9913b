"""How cases are grouped and scored."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from judge.model.program import Program

Combine = Literal["sum", "mean", "min", "max"]
VerdictRule = Literal["first", "worst", "accept"]


class GroupRule(Struct, frozen=True, kw_only=True):
    """What judge.yaml says of a group."""

    name: str
    points: float | None = None
    all_or_nothing: bool = False
    hidden: bool = False

    def covers(self, group: str) -> bool:
        """A rule for a folder also covers the folders inside it."""
        return f"{group}/".startswith(f"{self.name}/")


class Group(Struct, frozen=True, kw_only=True):
    """A node of the scoring tree. Its members are groups, and cases by name."""

    name: str
    members: tuple[Group | str, ...]
    combine: Combine = "sum"
    case_points: float = 1.0
    failed_points: float = 0.0
    stop_at_failure: bool = False
    verdict: VerdictRule = "first"
    accept_if_any: bool = False
    scored: bool = True
    """Whether its points count in its parent's."""
    decisive: bool = True
    """Whether its verdict counts in its parent's."""
    requires: tuple[str, ...] = ()
    """Earlier groups that must be accepted for this one to be run."""
    best: float | None = None
    """The most points to be had, where full marks on every case do not tell. May be infinite."""
    grader: Program | None = None
    own_points: Literal["ignored", "any", "bounded", "required", "forbidden"] = "bounded"
    """What to make of points that a checker gives a case outright."""
    void_if_rejected: bool = False
    """Whether it has no points unless it is accepted."""
    public: bool = True
    """Whether students may see its name when its cases are hidden."""

    def case_names(self) -> Iterator[str]:
        """Every case beneath it, in the order that they run."""
        for member in self.members:
            if isinstance(member, str):
                yield member
            else:
                yield from member.case_names()


class Scoring(Struct, frozen=True, kw_only=True):
    """What a problem says of points."""

    rules: tuple[GroupRule, ...] = ()
    tree: Group | None = None
    """None to build the tree from `rules`, once the cases are known."""
    weighted: bool = False
    """Whether groups are given points."""
    minimise: bool = False

    def rule_for(self, group: str) -> GroupRule:
        """The rule of the nearest folder that has one, or else the default."""
        covering = [rule for rule in self.rules if rule.covers(group)]
        return max(covering, key=lambda rule: len(rule.name), default=GroupRule(name=group))
