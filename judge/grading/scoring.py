"""From the results of cases to the verdicts and points of groups, and a solution's score."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.model.groups import Group
from judge.model.program import Program
from judge.model.result import FAILURES, CaseResult, GroupResult, Verdict

WORST_FIRST = (Verdict.JE, Verdict.CE, Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
COMBINE: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "mean": lambda points: math.fsum(points) / len(points),
    "min": min,
    "max": max,
}


class Mark(Struct, frozen=True, kw_only=True):
    """What a case or a group gives to the group above it."""

    verdict: Verdict
    points: float
    best: float = math.inf
    scored: bool = True
    decisive: bool = True


AskGrader = Callable[[Program, Sequence[Mark]], Mark]


class Tally(Struct, frozen=True, kw_only=True):
    """A solution's standing on one problem. After a JE, it has no score and no points."""

    verdict: Verdict
    score: float | None
    points: float | None
    groups: tuple[GroupResult, ...]
    skipped: frozenset[str]
    """Cases that do not count after an earlier failure, whether or not they were run."""


def stopping_scopes(group: Group, scope: Group | None = None) -> Iterator[tuple[str, str]]:
    """For each case whose failure makes later cases pointless, the name of the group that they fill."""
    fails_with_it = group.decisive and group.verdict != "accept" and not (group.accept_if_any or group.grader)
    if not group.stop_at_failure:
        scope = None
    elif not (scope and fails_with_it):
        scope = group
    for member in group.members:
        if isinstance(member, Group):
            yield from stopping_scopes(member, scope)
        elif scope:
            yield member, scope.name


def tally(tree: Group, results: Mapping[str, CaseResult], ask_grader: AskGrader, *, stops: bool = True) -> Tally:
    """Score the results of at least one case. Raises JudgeError if a checker's points break a group's rules.

    Cases missing from `results` are left out. What is skipped follows from case order alone, never from timing.
    Without `stops`, a failure skips nothing but the groups that require it.
    """
    walk = _Walk(results, ask_grader, stops)
    root = walk.mark_of_group(tree, blocked=False)
    assert root
    del walk.groups[tree.name]
    counted = [result.verdict for name, result in results.items() if name not in walk.skipped]
    verdict = root.verdict
    if verdict is Verdict.SKIP:  # only cases that do not count were chosen
        verdict = _verdict(Group(name="", members=()), counted)
    groups, skipped = tuple(walk.groups.values()), frozenset(walk.skipped)
    if verdict is Verdict.JE or Verdict.JE in counted:
        groups = tuple(replace(group, points=None) for group in groups)
        return Tally(verdict=verdict, score=None, points=None, groups=groups, skipped=skipped)
    if root.best == math.inf:
        score = root.points
    elif root.best:
        score = 100 * root.points / root.best
    else:
        score = 100.0 if verdict is Verdict.AC else 0.0
    return Tally(verdict=verdict, score=round(score, 6), points=root.points, groups=groups, skipped=skipped)


class _Walk:
    """One pass over the tree, in case order."""

    def __init__(self, results: Mapping[str, CaseResult], ask_grader: AskGrader, stops: bool) -> None:
        self.results, self.ask_grader, self.stops = results, ask_grader, stops
        self.groups: dict[str, GroupResult] = {}
        self.skipped: set[str] = set()

    def mark_of_group(self, group: Group, blocked: bool) -> Mark | None:
        """None if none of its cases has a result."""
        blocked |= any(name in self.groups and self.groups[name].verdict is not Verdict.AC for name in group.requires)
        marks = []
        for member in group.members:
            if isinstance(member, Group):
                mark = self.mark_of_group(member, blocked)
            else:
                mark = self._mark_of_case(member, group, blocked)
            if mark:
                marks.append(mark)
                if self.stops and group.stop_at_failure and mark.decisive and mark.verdict in FAILURES:
                    blocked = True
        if not marks:
            return None
        mark = self._combined(group, marks)
        self.groups[group.name] = GroupResult(
            name=group.name,
            verdict=mark.verdict,
            points=mark.points,
            max_points=mark.best if mark.best < math.inf else None,
            public=group.public,
        )
        return mark

    def _mark_of_case(self, name: str, group: Group, blocked: bool) -> Mark | None:
        if name not in self.results:
            return None
        if blocked:
            self.skipped.add(name)
            return Mark(verdict=Verdict.SKIP, points=0.0, best=group.case_points)
        result = self.results[name]
        return Mark(verdict=result.verdict, points=_points(result, group), best=group.case_points)

    def _combined(self, group: Group, marks: Sequence[Mark]) -> Mark:
        combine = COMBINE[group.combine]
        scored = [mark for mark in marks if mark.scored]
        run = [mark for mark in scored if mark.verdict is not Verdict.SKIP]
        verdicts = [mark.verdict for mark in marks if mark.decisive and mark.verdict is not Verdict.SKIP]
        if group.grader and verdicts and Verdict.JE not in verdicts:
            graded = self.ask_grader(group.grader, run)
            verdict, points = graded.verdict, graded.points
        else:
            earned = [mark.points for mark in run]
            if group.combine == "min" and len(run) < len(scored):
                earned.append(0.0)
            verdict, points = _verdict(group, verdicts), combine(earned) if earned else 0.0
        if group.void_if_rejected and verdict is not Verdict.AC:
            points = 0.0
        best = group.best
        if best is None:
            best = combine([mark.best for mark in scored]) if scored else 0.0
        return Mark(
            verdict=verdict, points=round(points, 9), best=round(best, 9), scored=group.scored, decisive=group.decisive
        )


def _points(result: CaseResult, group: Group) -> float:
    if result.verdict is not Verdict.AC:
        return group.failed_points
    rule, points = group.own_points, result.points
    if rule == "ignored":
        return group.case_points
    if rule == "forbidden" and (points is not None or result.score != 1):
        raise JudgeError(f"the checker scored {result.name}, but its group is pass-fail")
    if rule == "required" and points is None:
        raise JudgeError(f"the checker wrote no score.txt for {result.name}, whose group has no max_score")
    if rule == "bounded" and points is not None and not 0 <= points <= group.case_points + 1e-9:
        raise JudgeError(f"the checker gave {result.name} {points:g} points, but it is worth {group.case_points:g}")
    return group.case_points * (result.score or 0.0) if points is None else points


def _verdict(group: Group, verdicts: Sequence[Verdict]) -> Verdict:
    if not verdicts:
        return Verdict.SKIP
    failures = [verdict for verdict in verdicts if verdict in FAILURES]
    forgiven = group.verdict == "accept" or (group.accept_if_any and Verdict.AC in verdicts)
    if not failures or forgiven:
        return Verdict.JE if Verdict.JE in failures else Verdict.AC
    return min(failures, key=WORST_FIRST.index) if group.verdict == "worst" else failures[0]
