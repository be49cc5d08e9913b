"""Putting complete cases in order, in their scoring tree; and picking some of them."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from judge.cases.generated import GENERATED
from judge.cases.intake import FOUND
from judge.errors import CaseError, InputError, suggestion
from judge.files import content
from judge.model.case import Case
from judge.model.groups import Group, GroupRule, Scoring
from judge.model.problem import Problem, ReadyProblem


def arranged(problem: Problem, cases: Sequence[Case]) -> ReadyProblem:
    """The problem with its cases in the order of its tree. Generated groups come last, in their own order."""
    tree = problem.scoring.tree
    if tree is None:
        place = {generator.group: number for number, generator in enumerate(problem.tools.generators, 1)}

        def order(case: Case) -> tuple[int, bool]:
            is_found = case.name.startswith(f"{FOUND}/") and case.group in place
            is_generated = case.name.startswith(f"{GENERATED}/")
            return place.get(case.group, 0) if is_found or is_generated else 0, is_found

        tree = tree_from_rules(problem.scoring, sorted(cases, key=order))
    by_name = {case.name: case for case in cases}
    in_order = tuple(by_name[name] for name in tree.case_names() if name in by_name)
    return ReadyProblem(problem=problem, cases=in_order, tree=tree)


def tree_from_rules(scoring: Scoring, cases: Sequence[Case]) -> Group:
    """A group per rule or folder. Where no group has points, each case is worth one."""
    rule_of = {group: scoring.rule_for(group) for group in {case.group for case in cases}}
    members: dict[GroupRule, list[str]] = {}
    for case in cases:
        members.setdefault(rule_of[case.group], []).append(case.name)
    is_weighted = any(rule.points for rule in members)
    groups = []
    for rule, names in members.items():
        worth = (rule.points or 0.0) if is_weighted else len(names)
        if rule.all_or_nothing:
            group = Group(name=rule.name, members=tuple(names), combine="min", case_points=worth, stop_at_failure=True)
        else:
            group = Group(name=rule.name, members=tuple(names), case_points=worth / len(names))
        groups.append(group)
    return Group(name="", members=tuple(groups))


def matching(ready: ReadyProblem, pattern: str) -> list[Case]:
    """The case of this name; or else those of this group or last name; or else those that match. Raises CaseError."""
    stem = pattern.removesuffix(".in")
    folder = stem.rstrip("/")
    tests: tuple[Callable[[Case], bool], ...] = (
        lambda case: case.name == stem,
        lambda case: folder in (case.group, case.name.partition("/")[0]) or case.name.endswith(f"/{stem}"),
        lambda case: fnmatchcase(case.name, stem) or case.name.startswith(f"{folder}/"),
    )
    for test in tests:
        if found := list(filter(test, ready.cases)):
            return found
    advice = suggestion(stem, (case.name for case in ready.cases))
    raise CaseError(f"{ready.problem.name} has no case {pattern}; {advice}")


def selected(ready: ReadyProblem, patterns: Sequence[str]) -> ReadyProblem:
    """With only the cases in the folder that the user named, and of those only the ones that match a pattern."""
    if folder := ready.problem.only_under:
        ready = ready.only({case.name for case in ready.cases if case.name.startswith(f"{folder}/")})
        if not ready.cases:
            raise InputError(f"{ready.problem.home.cases / folder}: has no cases of {ready.problem.name}")
    if patterns:
        ready = ready.only({case.name for pattern in patterns for case in matching(ready, pattern)})
    return ready


def duplicates(cases: Sequence[Case]) -> list[tuple[Case, Case]]:
    """Each case that repeats an earlier one, with that one."""
    firsts: dict[tuple[str, str], Case] = {}
    found = []
    for case in cases:
        given = content.fingerprint(case.input), replace(case.invocation, stdin=b"").key()
        if (first := firsts.setdefault(given, case)) is not case:
            found.append((case, first))
    return found
