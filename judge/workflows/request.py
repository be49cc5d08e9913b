"""What a caller asks of `grade` or `rank`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from judge.files.paths import AnyPath
from judge.formats.overrides import Overrides
from judge.model.progress import Progress, no_progress
from judge.workflows.destination import Destination


class Request(Struct, frozen=True, kw_only=True):
    """Most fields are named as their options are. Those from `repeat` on are for `rank`."""

    overrides: Overrides = Overrides()
    cases: Sequence[str] = ()
    fail_fast: bool = False
    for_students: bool = False
    """Students will see the outcome, so a missing file must not be taken for one of the problem's solutions."""
    pictures: bool = False
    one_entrant: bool = False
    """The report's format has room for no more."""
    destination: Destination | None = None
    progress: Progress = no_progress
    repeat: int = 1
    fresh: bool = False
    record: AnyPath | None = None
    zip_encoding: str = "utf-8"
    cluster: str | None = None

    @staticmethod
    def asked_by(options: Mapping[str, Any]) -> Request:
        """From a command's options, or the API's. Others are passed over."""

        def fields_of(kind: type[Struct]) -> dict[str, Any]:
            return {name: options[name] for name in kind.__struct_fields__ if name in options}

        return Request(overrides=Overrides(**fields_of(Overrides)), **fields_of(Request))
