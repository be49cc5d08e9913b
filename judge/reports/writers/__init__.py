"""The formats of a report.

To add one, write a module with `render(report, style) -> Iterator[str]`, and give it a line in WRITERS.
"""

import importlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from judge.errors import InputError
from judge.files.paths import AnyPath
from judge.model.result import Report
from judge.reports.style import Style


class Writer(Struct, frozen=True, kw_only=True):
    """A format, named as its module is. The module is loaded only when the format is used."""

    name: str
    suffix: str = ""
    """That of a file which calls for it."""
    shows_remarks: bool = True
    """If not, they are printed on stderr."""
    draws: bool = False
    for_one_student: bool = False
    """It holds one submission, and its reader is always that student."""

    def render(self, report: Report, style: Style) -> Iterator[str]:
        """The text, piece by piece."""
        pieces: Iterator[str] = importlib.import_module(f"{__name__}.{self.name}").render(report, style)
        return pieces


WRITERS = (
    Writer(name="table"),
    Writer(name="json", suffix=".json"),
    Writer(name="csv", suffix=".csv", shows_remarks=False),
    Writer(name="markdown", suffix=".md"),
    Writer(name="junit", suffix=".xml", shows_remarks=False),
    Writer(name="html", suffix=".html", draws=True),
    Writer(name="gradescope", shows_remarks=False, for_one_student=True),
)
_OTHER_SUFFIXES = {".svg": "svg", ".htm": "html"}


def format_for(asked: str | None, output: AnyPath | None, known: Sequence[str]) -> str:
    """The format asked for; or else the one that the output's name calls for; or else the first that is known.

    Raises InputError if that is not among the `known`, so that no file's name belies what it holds.
    """
    suffix = Path(output or "").suffix.lower()
    suggested = ({writer.suffix: writer.name for writer in WRITERS if writer.suffix} | _OTHER_SUFFIXES).get(suffix)
    if suggested == "markdown" and suggested not in known:  # plain text is Markdown too
        suggested = None
    chosen = asked or suggested or known[0]
    if chosen not in known:
        where = "" if asked else f"{output}: "
        raise InputError(f"{where}the format {chosen} cannot be made here; these can: {', '.join(known)}")
    return chosen
