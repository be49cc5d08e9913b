"""What no program may read, even where it lies inside a runtime's folder."""

import os
from collections.abc import Iterable

from judge.files import paths
from judge.files.paths import AnyPath
from judge.model.problem import Problem


def secrets_of(problems: Iterable[Problem], handed_in: Iterable[AnyPath] = ()) -> frozenset[str]:
    """The real paths of these problems' files, and of the folders that hold submissions."""
    places: list[AnyPath] = [path if os.path.isdir(path) else os.path.dirname(path) or "." for path in handed_in]
    for problem in problems:
        places += [problem.home.root, problem.home.cases, *problem.own_paths()]
        places += [path for path in problem.case_files() if os.path.islink(path)]
    return paths.real_paths(places)
