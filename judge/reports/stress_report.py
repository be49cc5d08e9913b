"""What `stress` found, as text or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge.files import content
from judge.model import CaseResult, Evidence, Verdict
from judge.model.units import counted, time_text
from judge.reports import text

if TYPE_CHECKING:
    from judge.workflows.stress.search import Outcome
    from judge.workflows.stress.trial import Finding

SHOWN_BYTES = 4000


def as_table(outcome: Outcome, seed: int, again: str, saved: str, colour: bool) -> Iterator[str]:
    finding, trial = outcome.finding, outcome.trial
    effort = f"{counted(outcome.tried, 'input')} in {time_text(outcome.seconds)}, seed {seed}"
    if not finding:
        yield f"No failure: {effort}.\n"
        return
    if not trial:
        yield f"{text.coloured(finding.verdict, colour)}\n{text.block(finding.message)}\n"
        return
    what = text.coloured(finding.verdict, colour) if outcome.failure else f"Slowest: {time_text(finding.cpu_s)}"
    yield f"{what} on an input of the group {text.line(trial.generator.group)}, after {effort}.\n"
    if outcome.original and outcome.original.input != finding.input:
        yield f"Shrunk from {len(outcome.original.input):,} bytes to {len(finding.input):,}.\n"
    given, answer, output = (
        content.excerpt(data, SHOWN_BYTES) for data in (finding.input, finding.answer, finding.output)
    )
    evidence = Evidence(output, finding.stderr, given, answer)
    yield (
        "\n" + text.explanation(CaseResult("", "", finding.verdict, message=finding.message, evidence=evidence)) + "\n"
    )
    if outcome.caveat:
        yield f"Note: {outcome.caveat}.\n"
    yield f"Find it again: {text.line(again)}\n"
    if saved:
        yield f"Saved as {text.line(saved)}\n"
    elif content.is_cut_short(given):
        yield "For the whole input, add --save or --format json.\n"


def as_json(outcome: Outcome, seed: int, again: str, saved: str) -> Iterator[str]:
    def described(finding: Finding | None) -> dict[str, object] | None:
        if not finding:
            return None
        original = outcome.original or finding
        sides = {
            "input": finding.input,
            "answer": finding.answer,
            "output": finding.output,
            "original_input": original.input,
        }
        return {
            "verdict": finding.verdict,
            **{name: content.as_text(data) for name, data in sides.items()},
            "message": finding.message,
            "stderr": finding.stderr,
            "cpu_s": finding.cpu_s,
            "group": outcome.trial and outcome.trial.generator.group,
            "caveat": outcome.caveat,
            "reproduce": again,
            "saved": saved or None,
        }

    slowest = outcome.finding if outcome.finding and outcome.finding.verdict is Verdict.AC else None
    document = {"schema": 1, "tried": outcome.tried, "seed": seed, "seconds": round(outcome.seconds, 3)}
    yield json.dumps(document | {"failure": described(outcome.failure), "slowest": described(slowest)}) + "\n"
