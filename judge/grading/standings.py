"""Putting results in order, within one problem and over several."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from judge.languages.table import BUILT_IN
from judge.model import Result

NOISE_PER_CASE_S = 0.001
NOISE_SHARE, NOISE_SHARE_REPEATED = 0.10, 0.03
_SOURCE_SUFFIXES = {".zip", *(suffix for language in BUILT_IN for suffix in language.suffixes)}


def ranked(results: Sequence[Result], minimise: bool = False) -> list[Result]:
    """By score, then CPU time. A result shares the rank of the best one that it cannot be told from."""
    judged = [result for result in results if not result.judge_failed]
    judged.sort(key=lambda result: (-result.score, not result.cases, result.cpu_s, result.solution))
    if minimise:
        judged.sort(key=lambda result: (result.verdict != "AC", result.score))
    placed: list[Result] = []
    for position, result in enumerate(judged, 1):
        leader = placed[(placed[-1].rank or 1) - 1] if placed else None
        placed.append(result._replace(rank=leader.rank if leader and _tied(leader, result) else position))
    return placed + [result for result in results if result.judge_failed]


def _tied(better: Result, other: Result) -> bool:
    if better.score != other.score or bool(better.cases) != bool(other.cases):
        return False
    if not other.score or machines([better, other])[1:]:
        return True  # failing quickly is no merit, and times from unlike machines say nothing
    share = NOISE_SHARE if other.spread_s is None else NOISE_SHARE_REPEATED
    noise_s = max(NOISE_PER_CASE_S * len(other.cases), share * other.cpu_s, better.spread_s or 0, other.spread_s or 0)
    return other.cpu_s - better.cpu_s <= noise_s


def machines(results: Sequence[Result]) -> list[str]:
    return sorted({case.machine for result in results for case in result.cases} - {""})


class Total(NamedTuple):
    rank: int
    name: str
    score: float
    results: dict[str, Result]
    """By problem."""


def totals(results: Sequence[Result]) -> list[Total]:
    """Each entrant's scores summed over problems. `ann.py` and `ann.cpp` in two problems are one entrant."""
    entrants: dict[str, dict[str, Result]] = {}
    for result in results:
        stem, suffix = os.path.splitext(result.solution)
        name = stem if suffix in _SOURCE_SUFFIXES else result.solution
        entrants.setdefault(result.solution if result.problem in entrants.get(name, ()) else name, {})[
            result.problem
        ] = result
    sums = sorted((-round(sum(r.score for r in own.values()), 6), name) for name, own in entrants.items())
    first_with: dict[float, int] = {}
    return [
        Total(first_with.setdefault(score, position), name, abs(score), entrants[name])
        for position, (score, name) in enumerate(sums, 1)
    ]
