"""What `verify` found, as text or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from judge.files import content
from judge.model import Verdict
from judge.model.units import counted, size_text, time_text
from judge.reports import terminal, text
from judge.reports.report import Style
from judge.reports.tables import Table

if TYPE_CHECKING:
    from judge.workflows.verify.findings import Mutation, Verification

_MARKS = {Verdict.AC: ".", Verdict.SKIP: "-"}


def as_table(verifications: Sequence[Verification], style: Style) -> Iterator[str]:
    for index, found in enumerate(verifications):
        problem = found.problem
        limits = f"{time_text(problem.limits.time_s)}, {size_text(problem.limits.memory)}"
        size = f"{counted(len(problem.cases), 'case')}, {counted(len(found.results), 'solution')}"
        yield "\n" * bool(index) + f"== {text.line(problem.name)}: {size}, {limits}\n"
        yield from _matrix(found, style)
        yield "".join(f"\n{text.line(row)}" for row in found.timing) + "\n" * bool(found.timing)
        if found.mutation:
            yield from _mutation(found.mutation)
        yield "\n"
        for label, message in (
            *(("warning", warning) for warning in found.warnings),
            *((f"FAULT {kind}", said) for kind, said in found.faults),
        ):
            yield f"{label}: {text.block(message)}".replace("\n", "\n    ") + "\n"
        yield f"{text.line(problem.name)}: {counted(len(found.faults), 'fault') if found.faults else 'no faults'}\n"


def _matrix(found: Verification, style: Style) -> Iterator[str]:
    failing = [result for result in found.results if result.first_failure]
    yield "\n" * bool(found.results)
    for result in found.results:
        number = f"{failing.index(result) + 1}" if result in failing else ""
        points = f", {text.number(result.points)} points" * result.weighted
        yield f"  {number:>2} {text.coloured(result.verdict, style.colour, 3)}  {text.line(result.solution)}{points}\n"
    rows = [
        [column[0].name, *(_MARKS.get(case.verdict, case.verdict.value) for case in column)]
        for column in zip(*(result.cases for result in failing), strict=True)
        if any(case.verdict not in _MARKS for case in column)
    ]
    if rows:
        rest = len(found.problem.cases) - len(rows)
        title = f"Which cases catch which solutions (. passed, - not run){f'; {rest} more catch none' * bool(rest)}"
        headers = ["Case", *(str(number + 1) for number in range(len(failing)))]
        yield "\n" + terminal.drawn(Table(title, headers, rows, 0), style)


def _mutation(mutation: Mutation) -> Iterator[str]:
    survivors = mutation.survivors
    killed = f"{mutation.made - len(survivors)} of {counted(mutation.made, 'mutant')}"
    yield f"\nThe cases catch {killed} ({mutation.timed_out} by time).\n"
    if not survivors:
        return
    inputs = list(dict.fromkeys(survivor.caught_by for survivor in survivors if survivor.caught_by is not None))
    yield f"Survivors, after stress with {counted(mutation.inputs_tried, 'input')}:\n"
    unreached: dict[str, list[int]] = {}
    for survivor in survivors:
        fate = "not told apart"
        if survivor.caught_by is not None:
            fate = f"CAUGHT by input {inputs.index(survivor.caught_by) + 1}"
        elif not survivor.reached:
            unreached.setdefault(survivor.file, []).append(survivor.line)
            continue
        yield f"  {text.line(survivor.file)}:{survivor.line}: {text.line(survivor.change)}  [{fate}]\n"
    for file, lines in unreached.items():
        where = ", ".join(map(str, dict.fromkeys(lines)))
        yield f"  {text.line(file)}: {counted(len(lines), 'mutant')} on lines that no case runs: {where}\n"
    for number, given in enumerate(inputs, 1):
        yield from text.section(f"input {number}", content.excerpt(given))
    yield from (f"Saved as {text.line(path)}\n" for path in mutation.saved)


def as_json(verifications: Sequence[Verification]) -> Iterator[str]:
    problems = [
        {
            "problem": found.problem.name,
            "faults": [fault._asdict() for fault in found.faults],
            "warnings": found.warnings,
            "time_limit_s": found.problem.limits.time_s,
            "suggested_time_limit_s": found.suggested_limit_s,
            "verdicts": {result.solution: result.verdict for result in found.results},
            "matrix": {r.solution: {case.name: case.verdict for case in r.cases} for r in found.results},
            "mutants": found.mutation and _mutation_fields(found.mutation),
        }
        for found in verifications
    ]
    yield json.dumps({"schema": 1, "problems": problems}) + "\n"


def _mutation_fields(mutation: Mutation) -> dict[str, object]:
    survivors = [
        survivor._asdict() | {"caught_by": None if survivor.caught_by is None else content.as_text(survivor.caught_by)}
        for survivor in mutation.survivors
    ]
    return mutation._asdict() | {"survivors": survivors}
