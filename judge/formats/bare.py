"""A bare folder of cases, with nothing to configure."""

import os
from pathlib import Path

from judge.cases.discovery import find_cases
from judge.formats.case_extras import with_extras
from judge.model.problem import Admission, Home, Problem
from judge.model.program import Language


def load(folder: Path, languages: tuple[Language, ...]) -> Problem:
    """A problem with the default limits and checker, named for the folder."""
    found = find_cases(folder)
    return Problem(
        name=os.path.basename(os.path.abspath(folder)),
        home=Home(root=folder, cases=folder, own_files=(folder,)),
        admission=Admission(languages=languages),
        drafts=tuple(map(with_extras, found.drafts)),
        notes=tuple(found.notes),
    )
