"""How a report is laid out, whatever it holds."""

from collections.abc import Callable

from msgspec import Struct

from judge.model.result import CaseResult, Result


class Style(Struct, frozen=True, kw_only=True):
    """A format uses those of the fields that it has a use for."""

    colour: bool = False
    width: int | None = None
    """The terminal's, if there is one."""
    by_group: bool = False
    rerun: Callable[[Result, CaseResult], str] | None = None
    """Gives the command that grades one case again."""
