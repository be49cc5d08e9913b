"""What `verify` found, as text or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from judge.files import content
from judge.model.result import Result, Verdict
from judge.model.units import counted, size_text, time_text
from judge.reports import terminal, text
from judge.reports.leaderboards import Table
from judge.reports.style import Style
from judge.workflows.verify.findings import MutationScore, Verification

_MARKS = {Verdict.AC: ".", Verdict.SKIP: "-"}


def as_table(verifications: Sequence[Verification], style: Style) -> Iterator[str]:
    """For a terminal: a part per problem, which ends with its faults."""
    yield "\n".join("".join(_part(found, style)) for found in verifications)


def _part(found: Verification, style: Style) -> Iterator[str]:
    problem = found.problem
    cases = len(found.ready.cases if found.ready else problem.drafts)
    limits = f"{time_text(problem.limits.time_s)}, {size_text(problem.limits.memory)}"
    size = f"{counted(cases, 'case')}, {counted(len(found.results), 'solution')}"
    yield f"== {text.line(problem.name)}: {size}, {limits}\n"
    if found.results:
        yield from _matrix(found.results, style)
    if found.timing:
        yield "\n" + "".join(f"{text.line(row)}\n" for row in found.timing)
    if found.mutation:
        yield from _mutation(found.mutation)
    yield "\n"
    yield from (_labelled("warning", warning) for warning in found.warnings)
    yield from (_labelled(f"FAULT {fault.kind}", fault.message) for fault in found.faults)
    yield f"{text.line(problem.name)}: {_conclusion(found)}\n"


def _labelled(label: str, message: str) -> str:
    return f"{label}: {text.block(message)}".replace("\n", "\n    ") + "\n"


def _conclusion(found: Verification) -> str:
    if found.faults:
        return counted(len(found.faults), "fault")
    if found.unchecked:
        return f"not fully checked (see {counted(len(found.unchecked), 'warning')} above); the rest is sound"
    return "no faults"


def _matrix(results: Sequence[Result], style: Style) -> Iterator[str]:
    failing: list[Result] = []
    yield "\n"
    for result in results:
        if result.first_failure:
            failing.append(result)
        number = str(len(failing)) if result.first_failure else ""
        points = f", {text.score_text(result.points)} points" if result.weighted else ""
        yield f"  {number:>2} {text.coloured(result.verdict, style.colour, 3)}  {text.line(result.solution)}{points}\n"
    rows = [
        [column[0].name, *(_MARKS.get(case.verdict, case.verdict.value) for case in column)]
        for column in zip(*(result.cases for result in failing), strict=True)
        if any(case.verdict not in _MARKS for case in column)
    ]
    if rows:
        title = "Which cases catch which solutions (. passed, - not run)"
        if rest := len(failing[0].cases) - len(rows):
            title += f"; {rest} more catch none"
        headers = ["Case", *(str(number) for number in range(1, len(failing) + 1))]
        yield "\n" + terminal.drawn(Table(title=title, headers=headers, rows=rows), style)


def _mutation(mutation: MutationScore) -> Iterator[str]:
    survivors = mutation.survivors
    killed = f"{mutation.made - len(survivors)} of {counted(mutation.made, 'mutant')}"
    yield f"\nThe cases catch {killed} ({mutation.timed_out} by time).\n"
    if not survivors:
        return
    inputs = list(dict.fromkeys(survivor.caught_by for survivor in survivors if survivor.caught_by is not None))
    yield f"Survivors, after stress with {counted(mutation.inputs_tried, 'input')}:\n"
    unreached: dict[str, list[int]] = {}
    for survivor in survivors:
        if survivor.caught_by is not None:
            fate = f"CAUGHT by input {inputs.index(survivor.caught_by) + 1}"
        elif survivor.reached:
            fate = "not told apart"
        else:
            unreached.setdefault(survivor.file, []).append(survivor.line)
            continue
        yield f"  {text.line(survivor.file)}:{survivor.line}: {text.line(survivor.change)}  [{fate}]\n"
    for file, numbers in unreached.items():
        where = ", ".join(map(str, dict.fromkeys(numbers)))
        yield f"  {text.line(file)}: {counted(len(numbers), 'mutant')} on lines that no case runs: {where}\n"
    for number, given in enumerate(inputs, 1):
        yield text.section(f"input {number}", content.excerpt(given))
    yield from (f"Saved as {text.line(path)}\n" for path in mutation.saved)


def as_json(verifications: Sequence[Verification]) -> Iterator[str]:
    """docs/reports.md gives the schema."""
    problems = [
        {
            "problem": found.problem.name,
            "faults": [asdict(fault) for fault in found.faults],
            "warnings": found.warnings,
            "unchecked": found.unchecked,
            "time_limit_s": found.problem.limits.time_s,
            "suggested_time_limit_s": found.suggested_limit_s,
            "verdicts": {result.solution: result.verdict for result in found.results},
            "matrix": {one.solution: {case.name: case.verdict for case in one.cases} for one in found.results},
            "mutants": found.mutation and _mutation_fields(found.mutation),
        }
        for found in verifications
    ]
    yield json.dumps({"schema": 1, "problems": problems}) + "\n"


def _mutation_fields(mutation: MutationScore) -> dict[str, object]:
    survivors = [
        asdict(survivor) | {"caught_by": None if survivor.caught_by is None else content.as_text(survivor.caught_by)}
        for survivor in mutation.survivors
    ]
    return asdict(mutation) | {"survivors": survivors}
