"""What is known so far of one solution, and which of its runs are still wanted."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from judge.grading.job import Lessons
from judge.model.result import CaseResult, Verdict


class Sheet:
    """Cases are known by their places in the order that they run."""

    def __init__(self, cases: int, rounds: int, stop_at: frozenset[Verdict], scopes: Sequence[str | None]) -> None:
        """A verdict in `stop_at` ends all later cases. A failure ends those later cases that share its scope."""
        self.lessons = Lessons()
        self.unbuilt: CaseResult | None = None
        self._rounds: list[list[CaseResult | None]] = [[None] * cases for _ in range(rounds)]
        self._stop_at, self._scopes = stop_at, scopes
        self._last_wanted = cases - 1
        self._failed_in: dict[str | None, int] = {}

    def wants(self, round_number: int, index: int) -> bool:
        """Whether this run is still to be made."""
        if self.unbuilt or self._rounds[round_number][index] or index > self._last_wanted:
            return False
        if round_number:  # only accepted runs have times worth repeating
            first = self._rounds[0][index]
            return first is not None and first.verdict is Verdict.AC
        return index <= self._failed_in.get(self._scopes[index], index)

    def wants_any(self) -> bool:
        """Whether the solution must be built."""
        return any(self.wants(number, index) for number, row in enumerate(self._rounds) for index in range(len(row)))

    def note(self, round_number: int, index: int, result: CaseResult) -> None:
        """Take a run's result, in any order."""
        self._rounds[round_number][index] = result
        if result.verdict is Verdict.AC or round_number:
            return
        if result.verdict in self._stop_at:
            self._last_wanted = min(self._last_wanted, index)
        if (scope := self._scopes[index]) is not None:
            self._failed_in[scope] = min(index, self._failed_in.get(scope, index))

    def results(self) -> list[CaseResult | None]:
        """Each case's result over all rounds; None if it is skipped."""
        columns = ([run for run in column if run] for column in zip(*self._rounds, strict=True))
        return [_over_rounds(runs) if runs and at <= self._last_wanted else None for at, runs in enumerate(columns)]

    def spread_s(self) -> float | None:
        """The slowest round's total time less the fastest's, over the cases that ran in every round."""
        if len(self._rounds) == 1:
            return None
        repeated = [column for column in zip(*self._rounds, strict=True) if all(column)]
        totals = [sum(run.cpu_s for run in one_round) for one_round in zip(*repeated, strict=True)]
        return max(totals) - min(totals) if totals else None


def _median(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def _over_rounds(runs: list[CaseResult]) -> CaseResult:
    """A case that failed in any round has failed. Otherwise it gets its median time."""
    if len(runs) == 1:
        return runs[0]
    worst = min(runs, key=lambda run: (run.verdict is Verdict.AC, run.score or 0.0))
    if worst.verdict is not Verdict.AC:
        return worst
    return replace(
        worst,
        cpu_s=_median(run.cpu_s for run in runs),
        wall_s=_median(run.wall_s for run in runs),
        memory_mib=max(run.memory_mib for run in runs),
        reused=all(run.reused for run in runs),
    )
