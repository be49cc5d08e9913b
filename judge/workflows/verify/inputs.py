"""Checks on a problem's inputs and generators."""

from __future__ import annotations

from judge.cases import preparation as generation
from judge.errors import JudgeError
from judge.execution.engine import Pool
from judge.execution.worker import Worker
from judge.files import content
from judge.grading.scoring import rule_for
from judge.model import Case, Generator, Problem
from judge.workflows.verify.findings import Verification

SEEDS_TO_DIFFER = 8


def objection(worker: Worker, problem: Problem, case: Case) -> str | None:
    validators = problem.validators if case.validators is None else case.validators
    return generation.valid_reading(worker, validators, case.input, problem.own_limits)[1]


def without_invalid(pool: Pool, found: Verification) -> Problem:
    """Reports the invalid inputs, and leaves them out of the checks that follow."""
    problem = found.problem
    if not (problem.validators or any(case.validators for case in problem.cases)):
        found.warnings.append("there is no validator, so inputs are not checked")
        return problem
    try:
        reasons = pool.map(lambda worker, case: objection(worker, problem, case), problem.cases)
    except JudgeError as error:
        found.fault("program-failed", str(error))
        return problem._replace(validators=())
    for case, reason in zip(problem.cases, reasons, strict=True):
        if reason:
            found.fault("invalid-input", f"{case.name}: {reason}")
    for probe in problem.probes:
        if probe.output is None and not pool.do(lambda worker: objection(worker, problem, probe.case)):  # noqa: B023
            found.fault("validator-accepts-invalid", f"{probe.case.name} is meant to be invalid, but passes")
    return problem._replace(
        cases=tuple(case for case, reason in zip(problem.cases, reasons, strict=True) if not reason)
    )


def check_duplicates(found: Verification) -> None:
    groups = {case.name: case.group for case in found.problem.cases}
    for name, first in generation.duplicates(found.problem.cases):
        if not found.problem.scoring:
            found.fault("duplicate-case", f"{name} has the same input as {first}")
        elif groups[name] == groups[first]:  # packages share cases between groups on purpose
            found.warnings.append(f"{name} has the same input as {first}")


def check_points(found: Verification) -> None:
    problem = found.problem
    for group in (
        dict.fromkeys(case.group for case in problem.cases) if problem.weighted and not problem.scoring else ()
    ):
        if rule_for(group, problem.group_rules).points is None and group not in ("sample", "samples"):
            found.warnings.append(f"the group {group} has no points, so it counts for the verdict but not the score")


def check_generators(pool: Pool, found: Verification) -> None:
    problem = found.problem
    firsts = {case.name: case for case in problem.cases}

    def fault_of(worker: Worker, generator: Generator) -> tuple[str, str] | None:
        def made(index: int, seed_random: bool = True) -> str:
            seed = generation.seed_of(generator.group, index)
            return content.digest(generation.generate(worker, generator.program, seed, problem.own_limits, seed_random))

        stored = content.digest(firsts[generation.case_name(generator, 0)].input)
        which = f"{generator.program.name}, for the group {generator.group},"
        if made(0, seed_random=False) != stored:
            return "generator-unrepeatable", f"{which} gives different inputs for one seed"
        meant_to_vary = generator.cases > 1 or any("{seed}" in word for word in generator.program.args)
        if meant_to_vary and all(made(index) == stored for index in range(1, SEEDS_TO_DIFFER)):
            return "generator-ignores-seed", f"{which} gives the same input for {SEEDS_TO_DIFFER} seeds"
        return None

    for fault in pool.map(fault_of, [generator for generator in problem.generators if generator.cases]):
        if fault:
            found.fault(*fault)
