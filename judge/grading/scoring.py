"""From the results of cases to the verdicts and points of groups, and a solution's score."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.errors import JudgeError
from judge.model import Case, CaseResult, Group, GroupResult, GroupRule, Problem, Program, Verdict

WORST_FIRST = (Verdict.JE, Verdict.CE, Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
COMBINE: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "mean": lambda points: math.fsum(points) / len(points),
    "min": min,
    "max": max,
}
Mark = tuple[Verdict, float]
AskGrader = Callable[[Program, Sequence[Mark]], Mark]


def rule_for(group: str, rules: Sequence[GroupRule]) -> GroupRule:
    covering = [rule for rule in rules if rule.covers(group)]
    return max(covering, key=lambda rule: len(rule.name), default=GroupRule(group))


def tree_of(problem: Problem) -> Group:
    if problem.scoring:
        return problem.scoring
    members: dict[GroupRule, list[str]] = {}
    for case in problem.cases:
        members.setdefault(rule_for(case.group, problem.group_rules), []).append(case.name)
    weighted = any(rule.points for rule in members)
    groups = []
    for rule, names in members.items():
        worth = (rule.points or 0.0) if weighted else len(names)
        if rule.all_or_nothing:
            groups.append(Group(rule.name, tuple(names), "min", worth, stop_at_failure=True))
        else:
            groups.append(Group(rule.name, tuple(names), "sum", worth / len(names)))
    return Group("", tuple(groups))


def case_names(group: Group) -> Iterator[str]:
    for member in group.members:
        yield from [member] if isinstance(member, str) else case_names(member)


def in_order(tree: Group, cases: Sequence[Case]) -> list[Case]:
    by_name = {case.name: case for case in cases}
    return [by_name[name] for name in case_names(tree) if name in by_name]


def stopping_scopes(group: Group, scope: Group | None = None) -> Iterator[tuple[str, str]]:
    """For each case whose failure makes later cases pointless, the name of the group that they fill."""
    fails_with_it = group.decisive and group.verdict != "accept" and not (group.accept_if_any or group.grader)
    scope = (scope if scope and fails_with_it else group) if group.stop_at_failure else None
    for member in group.members:
        if not isinstance(member, str):
            yield from stopping_scopes(member, scope)
        elif scope:
            yield member, scope.name


class Tally(NamedTuple):
    verdict: Verdict
    score: float
    points: float
    groups: tuple[GroupResult, ...]
    skipped: frozenset[str]


def tally(tree: Group, results: Mapping[str, CaseResult], ask_grader: AskGrader, stops: bool = True) -> Tally:
    """Cases missing from `results` are left out. What is skipped follows from case order alone."""
    groups: dict[str, GroupResult] = {}
    skipped: set[str] = set()

    def visit(group: Group, blocked: bool) -> GroupResult | None:
        blocked |= any(name in groups and groups[name].verdict is not Verdict.AC for name in group.requires)
        verdicts: list[Verdict] = []
        marks: list[Mark] = []
        bests: list[float] = []
        present = False
        for member in group.members:
            scored = decisive = True
            if isinstance(member, str):
                if member not in results:
                    continue
                if blocked:
                    skipped.add(member)
                verdict = Verdict.SKIP if blocked else results[member].verdict
                points, best = _points(results[member], group), group.case_points
            elif inner := visit(member, blocked):
                verdict, points, scored, decisive = (
                    inner.verdict,
                    inner.points,
                    member.scored,
                    member.decisive,
                )
                best = math.inf if inner.max_points is None else inner.max_points
            else:
                continue
            present = True
            bests += [best] * scored
            if verdict is not Verdict.SKIP:
                verdicts += [verdict] * decisive
                marks += [(verdict, points)] * scored
                blocked |= stops and group.stop_at_failure and decisive and verdict is not Verdict.AC
            elif scored and group.combine == "min":
                marks.append((verdict, 0.0))
        if not present:
            return None
        if group.grader and verdicts and Verdict.JE not in verdicts:
            verdict, points = ask_grader(group.grader, [mark for mark in marks if mark[0] is not Verdict.SKIP])
        else:
            verdict = _verdict(group, verdicts)
            points = COMBINE[group.combine]([points for _, points in marks]) if marks else 0.0
        best = group.best if group.best is not None else COMBINE[group.combine](bests) if bests else 0.0
        best = round(best, 9)
        groups[group.name] = GroupResult(group.name, verdict, round(points, 9), best if best < math.inf else None)
        return groups[group.name]

    root = visit(tree, False)
    assert root
    del groups[tree.name]
    verdict = root.verdict
    if verdict is Verdict.SKIP:  # only cases that do not count were chosen
        verdict = _verdict(Group("", ()), [case.verdict for case in results.values()])
    if root.max_points is None:
        score = root.points
    else:
        score = 100 * root.points / root.max_points if root.max_points else 100.0 * (verdict is Verdict.AC)
    return Tally(verdict, round(score, 6), root.points, tuple(groups.values()), frozenset(skipped))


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
    return group.case_points * result.score if points is None else points


def _verdict(group: Group, verdicts: Sequence[Verdict]) -> Verdict:
    failures = [verdict for verdict in verdicts if verdict not in (Verdict.AC, Verdict.SKIP)]
    if not verdicts:
        return Verdict.SKIP
    forgiven = group.verdict == "accept" or (group.accept_if_any and Verdict.AC in verdicts)
    if not failures or forgiven:
        return Verdict.JE if Verdict.JE in failures else Verdict.AC
    return min(failures, key=WORST_FIRST.index) if group.verdict == "worst" else failures[0]
