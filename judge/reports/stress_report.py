"""What `stress` found, as text or JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator

from msgspec import Struct

from judge.files import content
from judge.model.result import CaseResult, Evidence
from judge.model.units import counted, time_text
from judge.reports import text
from judge.reports.style import Style
from judge.workflows.stress.search import Outcome
from judge.workflows.stress.trial import Finding

SHOWN_BYTES = 4000


class StressReport(Struct, frozen=True, kw_only=True):
    """An outcome, with what a reader needs to repeat it."""

    outcome: Outcome
    seed: int
    command: str
    """Finds the same input again."""
    saved: str = ""
    saved_original: bool = False
    """What was saved is the input before shrinking."""

    def as_table(self, style: Style) -> Iterator[str]:
        """For a terminal."""
        outcome, finding = self.outcome, self.outcome.finding
        effort = f"{counted(outcome.tried, 'input')} in {time_text(outcome.seconds)}, seed {self.seed}"
        if not finding:
            yield f"No failure: {effort}.\n"
            return
        verdict = text.coloured(finding.verdict, style.colour)
        if not outcome.generator:
            yield f"{verdict}\n{text.block(finding.message)}\n"
            return
        what = verdict if outcome.failure else f"Slowest: {time_text(finding.cpu_s)}"
        yield f"{what} on an input of the group {text.line(outcome.generator.group)}, after {effort}.\n"
        if outcome.original and outcome.original.input != finding.input:
            yield f"Shrunk from {len(outcome.original.input):,} bytes to {len(finding.input):,}.\n"
        yield f"\n{text.explanation(_as_case(finding))}\n"
        if outcome.caveat:
            yield f"Note: {outcome.caveat}.\n"
        yield f"Find it again: {text.line(self.command)}\n"
        if self.saved:
            which = " (the generator's own input, since no validator can vouch for the shrunk one)"
            yield f"Saved as {text.line(self.saved)}{which if self.saved_original else ''}\n"
        elif len(finding.input) > SHOWN_BYTES:
            yield "For the whole input, add --save or --format json.\n"

    def as_json(self) -> Iterator[str]:
        """docs/reports.md gives the schema."""
        outcome = self.outcome
        document = {
            "schema": 1,
            "tried": outcome.tried,
            "seed": self.seed,
            "seconds": round(outcome.seconds, 3),
            "failure": self._fields(outcome.failure) if outcome.failure else None,
            "slowest": self._fields(outcome.finding) if outcome.finding and not outcome.failure else None,
        }
        yield json.dumps(document) + "\n"

    def _fields(self, finding: Finding) -> dict[str, object]:
        return {
            "verdict": finding.verdict,
            "input": content.as_text(finding.input),
            "answer": content.as_text(finding.answer),
            "output": content.as_text(finding.output),
            "original_input": content.as_text((self.outcome.original or finding).input),
            "message": finding.message,
            "stderr": finding.stderr,
            "cpu_s": finding.cpu_s,
            "group": self.outcome.generator and self.outcome.generator.group,
            "caveat": self.outcome.caveat,
            "reproduce": self.command,
            "saved": self.saved or None,
        }


def _as_case(finding: Finding) -> CaseResult:
    given, answer, output = (
        content.excerpt(data, SHOWN_BYTES) for data in (finding.input, finding.answer, finding.output)
    )
    evidence = Evidence(input=given, answer=answer, output=output, stderr=finding.stderr)
    return CaseResult(name="", group="", verdict=finding.verdict, message=finding.message, evidence=evidence)
