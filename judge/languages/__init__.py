"""From source files to something that a sandbox can start. Knows nothing of problems.

To add a language, write a module with a `Conventions` object named CONVENTIONS, and list it in FAMILIES.
"""

import importlib

from judge.languages import templates
from judge.languages.conventions import Conventions
from judge.model.program import Language

FAMILIES = (
    "python",
    "c",
    "java",
    "csharp",
    "rust",
    "go",
    "javascript",
    "executable",
    "shell",
)

_BY_FAMILY: dict[str, Conventions] = {
    family: importlib.import_module(f"{__name__}.{family}").CONVENTIONS for family in FAMILIES
}
_PLAIN = Conventions()

BUILT_IN = tuple(row for family in _BY_FAMILY.values() if not family.starts_processes for row in family.rows)
"""The languages that solutions may use."""
FOR_OWN_PROGRAMS = tuple(row for family in _BY_FAMILY.values() if family.starts_processes for row in family.rows)
"""Those that a problem's own programs may use besides."""
PLACEHOLDERS = (*templates.PLACEHOLDERS, *(name for family in _BY_FAMILY.values() for name in family.placeholders))


def conventions_of(language: Language) -> Conventions:
    """Those of its family; plain ones for a language that judge.yaml made from nothing."""
    return _BY_FAMILY.get(language.family, _PLAIN)
