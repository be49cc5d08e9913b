"""Putting results in order, within one problem and over several."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from judge.model.groups import Scoring
from judge.model.result import Result, Total, Verdict

NOISE_PER_CASE_S = 0.001
NOISE_SHARE, NOISE_SHARE_REPEATED = 0.10, 0.03


def ranked(results: Sequence[Result], scoring: Scoring) -> list[Result]:
    """By score, then accepted before rejected, then CPU time. Those with a JE come last, with no rank.

    A result shares the rank of the best one that it cannot be told from. Where a rejected result has no
    points, or low scores are best, it ranks below every accepted one.
    """
    accepted_first = scoring.minimise or (scoring.tree is not None and scoring.tree.void_if_rejected)

    def order(result: Result) -> tuple[bool, float, bool, bool, float, str]:
        is_rejected, score = result.verdict is not Verdict.AC, result.score or 0.0
        merit = score if scoring.minimise else -score
        return is_rejected and accepted_first, merit, is_rejected, not result.cases, result.cpu_s, result.solution

    placed: list[Result] = []
    leader = None
    for position, result in enumerate(sorted((one for one in results if not one.judge_failed), key=order), 1):
        if leader and _tied(leader, result):
            placed.append(replace(result, rank=leader.rank))
        else:
            leader = replace(result, rank=position)
            placed.append(leader)
    return placed + [result for result in results if result.judge_failed]


def _tied(better: Result, other: Result) -> bool:
    def merits(result: Result) -> tuple[float | None, bool, bool]:
        return result.score, result.verdict is Verdict.AC, bool(result.cases)

    if merits(better) != merits(other):
        return False
    if not other.score or len(machines_of([better, other])) > 1:
        return True  # failing quickly is no merit, and times from unlike machines say nothing
    share = NOISE_SHARE if other.spread_s is None else NOISE_SHARE_REPEATED
    noise_s = max(NOISE_PER_CASE_S * len(other.cases), share * other.cpu_s, better.spread_s or 0, other.spread_s or 0)
    return other.cpu_s - better.cpu_s <= noise_s


def machines_of(results: Sequence[Result]) -> list[str]:
    """The kinds of machine in a cluster that these results came from."""
    return sorted({case.machine for result in results for case in result.cases} - {""})


def totals_of(results: Sequence[Result]) -> list[Total]:
    """Each author's credit summed over problems, best first. At equal totals, more accepted solutions rank higher."""
    by_author: dict[str, list[Result]] = {}
    for result in results:
        by_author.setdefault(result.author, []).append(result)

    def total(author: str, rank: int | None, score: float | None) -> Total:
        credits = {result.problem: result.credit for result in by_author[author]}
        return Total(author=author, rank=rank, score=score, credits=credits)

    merits = {
        author: (round(sum(result.credit or 0.0 for result in own), 6), sum(r.verdict is Verdict.AC for r in own))
        for author, own in sorted(by_author.items())
        if not any(result.judge_failed for result in own)
    }
    ranks: dict[tuple[float, int], int] = {}
    totals = []
    for position, author in enumerate(sorted(merits, key=lambda author: merits[author], reverse=True), 1):
        totals.append(total(author, ranks.setdefault(merits[author], position), merits[author][0]))
    return totals + [total(author, None, None) for author in sorted(by_author) if author not in merits]
