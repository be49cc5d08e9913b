"""Checks on a problem's inputs, groups and generators."""

from __future__ import annotations

from msgspec.structs import replace

from judge.cases import making
from judge.cases.arrangement import duplicates
from judge.cases.preparation import generated_name
from judge.errors import JudgeError
from judge.execution.engine import Client
from judge.execution.worker import Worker
from judge.files import content
from judge.model.case import Draft
from judge.model.problem import Generator, Problem, ReadyProblem
from judge.workflows.verify.findings import Fault, Kind, Verification

SEEDS_TO_DIFFER = 8


def _objection(worker: Worker, problem: Problem, draft: Draft) -> str | None:
    validators = (*problem.tools.validators, *draft.validators)
    return making.settled(draft.invocation, lambda form: making.objection(worker, problem, form, validators))[1]


def without_invalid(client: Client, found: Verification) -> Problem:
    """Report the invalid inputs. Returns the problem without them, for the checks that follow."""
    problem = found.problem
    if problem.checking.suite:
        return problem
    if not (problem.tools.validators or any(draft.validators for draft in problem.drafts)):
        found.warnings.append("there is no validator, so inputs are not checked")
        return problem
    meant_invalid = [example.draft for example in problem.demands.examples if example.output is None]
    try:
        reasons = client.map(lambda worker, draft: _objection(worker, problem, draft), problem.drafts)
        refusals = client.map(lambda worker, draft: _objection(worker, problem, draft), meant_invalid)
    except JudgeError as error:
        found.fault(Kind.PROGRAM_FAILED, str(error))
        return replace(problem, tools=replace(problem.tools, validators=()))
    valid = []
    for draft, reason in zip(problem.drafts, reasons, strict=True):
        if reason:
            found.fault(Kind.INVALID_INPUT, f"{draft.name}: {reason}")
        else:
            valid.append(draft)
    for draft, refusal in zip(meant_invalid, refusals, strict=True):
        if not refusal:
            found.fault(Kind.VALIDATOR_ACCEPTS_INVALID, f"{draft.name} is meant to be invalid, but passes")
    return replace(problem, drafts=tuple(valid))


def check_duplicates(ready: ReadyProblem, found: Verification) -> None:
    """No two cases should have the same input."""
    for case, first in duplicates(ready.cases):
        message = f"{case.name} has the same input as {first.name}"
        if not ready.problem.demands.groups_share_cases:
            found.fault(Kind.DUPLICATE_CASE, message)
        elif case.group == first.group:
            found.warnings.append(message)


def check_points(ready: ReadyProblem, found: Verification) -> None:
    """Where judge.yaml gives points, every group should have some, and every group with points some cases."""
    scoring = ready.problem.scoring
    if not any(rule.points for rule in scoring.rules):
        return
    rules = {group: scoring.rule_for(group) for group in dict.fromkeys(case.group for case in ready.cases)}
    for group, rule in rules.items():
        if rule.points is None and group not in ("sample", "samples"):
            found.warnings.append(f"the group {group} has no points, so it counts for the verdict but not the score")
    for rule in scoring.rules:
        if rule.points and rule not in rules.values():
            found.warnings.append(f"the group {rule.name} has no cases, so its points are left out of the score")


def check_generators(client: Client, ready: ReadyProblem, found: Verification) -> None:
    """A generator should give the same input for a seed, and other inputs for other seeds."""
    problem, cases = ready.problem, {case.name: case for case in ready.cases}

    def fault_of(worker: Worker, generator: Generator) -> Fault | None:
        def made(index: int, seed_random: bool = True) -> str:
            seed = making.seed_of(generator.group, index)
            return content.digest(making.generate(worker, problem, generator.program, seed, seed_random=seed_random))

        stored = content.digest(cases[generated_name(generator, 0)].input)
        which = f"{generator.program.name}, for the group {generator.group},"
        if made(0, seed_random=False) != stored:
            return Fault(kind=Kind.GENERATOR_UNREPEATABLE, message=f"{which} gives different inputs for one seed")
        is_meant_to_vary = generator.cases > 1 or generator.takes_seed
        if is_meant_to_vary and all(made(index) == stored for index in range(1, SEEDS_TO_DIFFER)):
            message = f"{which} gives the same input for {SEEDS_TO_DIFFER} seeds"
            return Fault(kind=Kind.GENERATOR_IGNORES_SEED, message=message)
        return None

    faults = client.map(fault_of, [generator for generator in problem.tools.generators if generator.cases])
    found.faults += [fault for fault in faults if fault]
