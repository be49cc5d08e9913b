"""Telling from their names which files are inputs, and which answer goes with each. Names are in lower case."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

INPUT_SUFFIXES = (".in", ".input", ".inp", ".in.txt")
SURE_SUFFIXES = (".ans", ".a", ".sol", ".ok", ".answer", ".expected", ".exp", ".ans.txt", ".expected.txt")
"""Only an answer is given one of these."""
OUTPUT_SUFFIXES = (".out", ".output", ".out.txt")
"""These are also what a solution's last run leaves behind."""
ANSWER_SUFFIXES = (*SURE_SUFFIXES, *OUTPUT_SUFFIXES)
PLAIN_SUFFIXES = ("", ".txt", ".dat")
_PAIRED_SUFFIXES = (*PLAIN_SUFFIXES, ".csv", ".json", ".bin")
_ROLE_WORD = (
    r"(?P<sure>(?:expected|correct)(?:[-_. ]?(?:outputs?|out|answers?|results?))?"
    r"|answers?|(?<![a-z])(?:ans|exp))(?![a-z])"
    r"|(?P<output>outputs?|(?<![a-z])outs?)(?![a-z])"
    r"|(?P<input>inputs?|(?<![a-z])(?:ins?|inp))(?![a-z])"
)


class Pair(Struct, frozen=True, kw_only=True):
    """An input, and what may be its answer."""

    input: str
    stem_length: int
    """How much of the input's name is the case's."""
    answers: tuple[str, ...]
    """The best candidates: none, one, or several that nothing tells apart."""


def pairs_among(names: Collection[str]) -> tuple[list[Pair], list[str]]:
    """The pairs; and the files that look like part of a case, but are in none."""
    pairs, spent = [], set()
    for name in names:  # first those that share a stem, since a stem may itself hold a word such as `out`
        for stem in _stems(name):
            sure, outputs = (
                [stem + end for end in ends if stem + end in names] for ends in (SURE_SUFFIXES, OUTPUT_SUFFIXES)
            )
            if sure or outputs:
                pairs.append(Pair(input=name, stem_length=_stem_length(name), answers=tuple(sure or outputs)))
                spent.update([name, *sure, *outputs])
                break

    roles: dict[str, dict[str, list[str]]] = {}
    for name in sorted(set(names) - spent):
        if found := _role(name):
            roles.setdefault(found[1], {}).setdefault(found[0], []).append(name)
    for place, pair in enumerate(pairs):  # `expected/1.out` beats a `1.out` that lies beside `1.in`
        role = _role(pair.input)
        rivals = roles.get(role[1], {}) if role and pair.answers[0].endswith(OUTPUT_SUFFIXES) else {}
        if "sure" in rivals and "input" not in rivals:
            pairs[place] = replace(pair, answers=tuple(rivals["sure"]))
            spent.update(rivals["sure"])
    for by_role in roles.values():
        inputs, answers = by_role.get("input", []), by_role.get("sure") or by_role.get("output", [])
        if len(inputs) == 1 and answers:
            pairs.append(Pair(input=inputs[0], stem_length=_stem_length(inputs[0]), answers=tuple(answers)))
            spent.update(name for some in by_role.values() for name in some)

    left = sorted(set(names) - spent)
    pairs += [Pair(input=name, stem_length=_stem_length(name), answers=()) for name in left if _is_surely_input(name)]
    return pairs, [name for name in left if not _is_surely_input(name) and _looks_like_data(name)]


def _suffix(name: str) -> str:
    """Empty for one that only numbers the case, as in sum.in.1a."""
    suffix = os.path.splitext(name)[1]
    return "" if suffix[1:2].isdigit() else suffix


def _stem_length(name: str) -> int:
    suffix = next((suffix for suffix in INPUT_SUFFIXES if name.endswith(suffix)), _suffix(name))
    return len(name) - len(suffix)


def _stems(name: str) -> list[str]:
    """If this could be an input: what the name of an answer beside it may start with."""
    if name.endswith(INPUT_SUFFIXES):
        return [name[: _stem_length(name)]]
    if name.endswith(ANSWER_SUFFIXES) or _suffix(name) not in PLAIN_SUFFIXES:
        return []
    role = _role(os.path.basename(name))
    return [] if role and role[0] != "input" else list(dict.fromkeys([name, name[: _stem_length(name)]]))


def _role(name: str) -> tuple[str, str] | None:
    """What the last telling word of a name makes it, and the name less all such words."""
    suffix = _suffix(name)
    if suffix in _PAIRED_SUFFIXES:
        name = name.removesuffix(suffix)
    elif not name.endswith((*INPUT_SUFFIXES, *ANSWER_SUFFIXES)):
        return None
    elif suffix in SURE_SUFFIXES:
        name = name.removesuffix(suffix) + ".ans"
    roles = [match.lastgroup or "" for match in re.finditer(_ROLE_WORD, name)]
    if not roles:
        return None
    role = "sure" if roles[-1] == "output" and "sure" in roles else roles[-1]
    return role, "/".join(re.findall(r"[^\W_]+", re.sub(_ROLE_WORD, " ", name)))


def _is_surely_input(name: str) -> bool:
    """Whether it is a case even with no answer."""
    if name.endswith(INPUT_SUFFIXES):
        return True
    role = _role(name)
    if role:
        return role[0] == "input" and _suffix(name) in PLAIN_SUFFIXES and re.search(r"\d", name) is not None
    return os.path.basename(name).isdigit()


def _looks_like_data(name: str) -> bool:
    base = os.path.basename(name)
    if base == "a.out":
        return False
    return _role(name) is not None or (_suffix(name) in PLAIN_SUFFIXES and re.search(r"\d", base) is not None)
